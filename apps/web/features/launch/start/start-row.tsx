import { type ReactNode } from "react";
import { Link } from "react-router";
import { formatAgo } from "../../../lib/format.ts";

export const MAX_ROWS = 10;

export interface ListProps {
  /** Those chosen already, which go along to the job that is opened. */
  readonly inputs: readonly string[];
}

interface RowProps {
  readonly to: string;
  readonly name: string;
  readonly time: number;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

export function StartRow({ to, name, time, action, children }: RowProps): ReactNode {
  return (
    <li>
      <Link to={to}>
        <strong>{name}</strong> <span>{children}</span> <time>{formatAgo(time)}</time>
      </Link>
      {action}
    </li>
  );
}
