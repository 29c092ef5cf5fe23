import { createContext, use, type ComponentProps, type ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import type { CounterTotals } from "../../../../../shared/job-events.ts";
import type { JobReport } from "../../../../../shared/report/job-report.ts";
import type { SharedPart } from "../../../../../shared/sharing.ts";
import { withQuery, type QueryParams } from "../../../lib/http.ts";
import { explorerLink } from "../../../lib/links.ts";

export interface ShownJob {
  readonly report: JobReport;
  readonly totals: CounterTotals;
  /** Where the job's other parts are fetched. */
  readonly base: string;
  readonly shows: readonly SharedPart[];
  /** Who is looking: the token's holder, a link's visitor, or the reader of an exported file. */
  readonly reader: "owner" | "visitor" | "file";
}

export const JobContext = createContext<ShownJob | undefined>(undefined);

export function useJob(): ShownJob {
  return use(JobContext)!;
}

/** Whether the job's files and code are on this server, and the reader may go to them. */
export function isAtHand({ reader, report }: ShownJob): boolean {
  return reader === "owner" && !report.importedFrom;
}

type ViewLinkProps = { readonly to: QueryParams } & Pick<
  ComponentProps<"a">,
  "children" | "className" | "title"
>;

/** Changes some of this page's parameters. An exported file has no other views, so there it is text. */
export function ViewLink({ to, ...rest }: ViewLinkProps): ReactNode {
  const [params] = useSearchParams();
  if (useJob().reader === "file") return <span {...rest} />;
  return (
    <Link to={{ search: withQuery("", { ...Object.fromEntries(params), ...to }) }} {...rest} />
  );
}

interface PathLinkProps {
  readonly path: string;
  readonly offset?: number;
  readonly children?: ReactNode;
}

/** A path, which leads to the explorer if the reader can follow it there. */
export function PathLink({ path, offset, children = path }: PathLinkProps): ReactNode {
  if (!isAtHand(useJob())) return <span>{children}</span>;
  return <Link to={explorerLink(path, { offset })}>{children}</Link>;
}
