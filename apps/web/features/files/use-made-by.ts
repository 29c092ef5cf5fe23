import { useQuery } from "@tanstack/react-query";
import type { JobSummary } from "../../../../shared/report/job-report.ts";
import { FILES } from "../../lib/files/queries.ts";
import { getJson, withQuery } from "../../lib/http.ts";
import { isOnCluster, useServerMode } from "../../lib/place.ts";

/** The job whose output this folder is, if there is one. */
export function useMadeBy(folder: string): JobSummary | undefined {
  const uri = useServerMode()?.cluster?.uri;
  const output = isOnCluster() ? uri && uri + folder : folder;
  const { data } = useQuery({
    enabled: !!output,
    queryKey: [FILES, "made by", output],
    queryFn: ({ signal }) =>
      getJson<{ jobs: JobSummary[] }>(
        withQuery("/api/jobs", { output, state: "SUCCEEDED", limit: 1 }),
        signal,
      ),
  });
  return data?.jobs.at(0);
}
