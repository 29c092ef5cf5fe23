import { useQuery } from "@tanstack/react-query";
import type { JobSummary } from "../../../../shared/report/job-report.ts";
import { FILES } from "../../lib/files/queries.ts";
import { getJson, withQuery } from "../../lib/http.ts";

/** The job whose output this folder is, if there is one. */
export function useMadeBy(folder: string): JobSummary | undefined {
  const { data } = useQuery({
    queryKey: [FILES, "made by", folder],
    queryFn: ({ signal }) =>
      getJson<{ jobs: JobSummary[] }>(
        withQuery("/api/jobs", { output: folder, state: "SUCCEEDED", limit: 1 }),
        signal,
      ),
  });
  return data?.jobs.at(0);
}
