import type { ReactNode } from "react";
import { formatDuration } from "../../lib/format.ts";
import { useNow } from "./use-now.ts";

interface ElapsedProps {
  readonly start: number;
  readonly end?: number;
}

/** A duration, which ticks until it has an end. */
export function Elapsed({ start, end }: ElapsedProps): ReactNode {
  const now = useNow(end === undefined);
  return formatDuration(Math.max(0, (end ?? now) - start));
}
