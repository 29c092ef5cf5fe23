import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { JobDetails } from "../../../../../shared/job-details.ts";
import type { OutputComparison, Sides } from "../../../../../shared/output-comparison.ts";
import type { JobReport } from "../../../../../shared/report/job-report.ts";
import { jsonQuery } from "../../../lib/http.ts";
import { detailsQuery } from "../api/job-parts.ts";
import { apiBase, useReport } from "../api/report.ts";

export interface Run {
  readonly report: JobReport;
  readonly details: JobDetails;
}

export interface RunsProps {
  readonly runs: Sides<Run>;
}

interface RunQuery {
  readonly run?: Run;
  readonly error: Error | null;
}

/** Kept up to date while the job runs. */
export function useRun(id: string): RunQuery {
  const address = { kind: "job", key: id } as const;
  const report = useReport(address);
  const details = useQuery(detailsQuery(apiBase(address)));
  const run = report.data && details.data && { report: report.data, details: details.data };
  return { run, error: report.error ?? details.error };
}

export function useOutputComparison(a: string, b: string): UseQueryResult<OutputComparison> {
  const url = `${apiBase({ kind: "job", key: a })}/output/compare/${encodeURIComponent(b)}`;
  return useQuery({
    ...jsonQuery<OutputComparison>(url),
    // It may take a pass over gigabytes.
    staleTime: Infinity,
  });
}
