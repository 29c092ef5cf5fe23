import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import type { AttemptLogs, JobDetails } from "../../../../../shared/job-details.ts";
import type { LargestValues, OutputPreview } from "../../../../../shared/job-output.ts";
import type { AttemptReport } from "../../../../../shared/report/job-report.ts";
import { jsonQuery } from "../../../lib/http.ts";

export function detailsQuery(base: string): UseQueryOptions<JobDetails> {
  return jsonQuery(`${base}/details`);
}

export function outputQuery(base: string): UseQueryOptions<OutputPreview> {
  return jsonQuery(`${base}/output`);
}

export function largestQuery(base: string): UseQueryOptions<LargestValues> {
  return jsonQuery(`${base}/output/largest`);
}

export function useLogs(base: string, { id, state }: AttemptReport): UseQueryResult<AttemptLogs> {
  return useQuery({
    // With the state in the key, the last lines are fetched when the attempt ends.
    ...jsonQuery<AttemptLogs>(`${base}/attempts/${id}/logs`, state),
    refetchInterval: state === "RUNNING" && 1000,
  });
}
