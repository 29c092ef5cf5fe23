import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { JobRequest } from "../../../../../shared/job-request.ts";
import { jsonQuery, sendJson } from "../../../lib/http.ts";
import { queryClient } from "../../../lib/query-client.ts";

export function killJob(id: string): Promise<void> {
  return sendJson("POST", `/api/jobs/${id}/kill`);
}

export async function deleteJob(id: string): Promise<void> {
  await sendJson("DELETE", `/api/jobs/${id}`);
  queryClient.removeQueries({ queryKey: ["jobs"] });
}

export function useFreshOutput(id: string): UseQueryResult<{ output: string }> {
  return useQuery({ ...jsonQuery<{ output: string }>(`/api/jobs/${id}/rerun`), gcTime: 0 });
}

/** Gives the new job's id. */
export async function rerunJob(
  id: string,
  changes: Partial<Pick<JobRequest, "output" | "conf">>,
): Promise<string> {
  return (await sendJson<{ id: string }>("POST", `/api/jobs/${id}/rerun`, changes)).id;
}
