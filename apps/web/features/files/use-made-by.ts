import { useQuery } from "@tanstack/react-query";
import type { JobList } from "../../../../shared/job-list.ts";
import type { JobSummary } from "../../../../shared/report/job-report.ts";
import { FILES } from "../../lib/files/queries.ts";
import { jsonQuery, withQuery } from "../../lib/http.ts";
import { isOnCluster, useServerMode } from "../../lib/place.ts";

/** The job whose output this folder is, if there is one. */
export function useMadeBy(folder: string): JobSummary | undefined {
  const uri = useServerMode()?.cluster?.uri;
  const output = isOnCluster() ? uri && uri + folder : folder;
  const url = withQuery("/api/jobs", { output, state: "SUCCEEDED", limit: 1 });
  return useQuery({ ...jsonQuery<JobList>(url, FILES), enabled: !!output }).data?.jobs.at(0);
}
