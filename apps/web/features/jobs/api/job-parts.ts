import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import type { AttemptLogs, JobDetails } from "../../../../../shared/job-details.ts";
import type { LargestValues, OutputPreview } from "../../../../../shared/job-output.ts";
import type { AttemptReport } from "../../../../../shared/report/job-report.ts";
import { getJson } from "../../../lib/http.ts";

function partQuery<Part>(base: string, path: string): UseQueryOptions<Part> {
  return { queryKey: ["job", base, path], queryFn: ({ signal }) => getJson(base + path, signal) };
}

export function detailsQuery(base: string): UseQueryOptions<JobDetails> {
  return partQuery(base, "/details");
}

export function outputQuery(base: string): UseQueryOptions<OutputPreview> {
  return partQuery(base, "/output");
}

export function largestQuery(base: string): UseQueryOptions<LargestValues> {
  return partQuery(base, "/output/largest");
}

export function useLogs(base: string, { id, state }: AttemptReport): UseQueryResult<AttemptLogs> {
  const query = partQuery<AttemptLogs>(base, `/attempts/${id}/logs`);
  return useQuery({
    ...query,
    // With the state in the key, the last lines are fetched when the attempt ends.
    queryKey: [...query.queryKey, state],
    refetchInterval: state === "RUNNING" && 1000,
  });
}
