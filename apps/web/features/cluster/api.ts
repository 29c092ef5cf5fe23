import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ServiceCheck } from "../../../../shared/cluster.ts";
import { jsonQuery, request, withQuery } from "../../lib/http.ts";

const RECHECK_MILLIS = 15_000;

export function useChecks(): UseQueryResult<ServiceCheck[]> {
  return useQuery({
    ...jsonQuery<ServiceCheck[]>("/api/cluster/checks"),
    refetchInterval: RECHECK_MILLIS,
  });
}

/** Gives the id of the first job that the jar submits. */
export async function launchJar(jar: File, args: string): Promise<string> {
  const response = await request(withQuery("/api/cluster/jars", { args }), {
    method: "POST",
    body: jar,
  });
  return ((await response.json()) as { id: string }).id;
}
