import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { JobList, JobListNews } from "../../../../../shared/job-list.ts";
import type { JobSummary } from "../../../../../shared/report/job-report.ts";
import { getJson, jsonQuery, withQuery, type QueryParams } from "../../../lib/http.ts";
import { queryClient } from "../../../lib/query-client.ts";
import { listenLive } from "./live-socket.ts";

const PAGE = 100;

export interface JobWindow extends JobList {
  /** The place of its first job in the whole list. */
  readonly offset: number;
}

/** Where to start a window that has rows to spare on both sides of those in view. */
export function windowOffset(firstRow: number): number {
  return Math.max(0, Math.round(firstRow / PAGE) - 1) * PAGE;
}

export function useJobWindow(filter: QueryParams, offset: number): UseQueryResult<JobWindow> {
  const url = withQuery("/api/jobs", { ...filter, offset, limit: 3 * PAGE });
  return useQuery({
    queryKey: ["jobs", url],
    queryFn: async ({ signal }) => ({ ...(await getJson<JobList>(url, signal)), offset }),
    placeholderData: keepPreviousData,
    gcTime: 30_000,
  });
}

export function useJobUsers(): readonly string[] {
  return useQuery(jsonQuery<{ users: string[] }>("/api/job-users", "jobs")).data?.users ?? [];
}

/** The latest of each running job. Lists are fetched again whenever a job comes, goes or ends. */
export function useRunningJobs(): readonly JobSummary[] {
  const [running, setRunning] = useState<readonly JobSummary[]>([]);
  useEffect(() => {
    let version: number | undefined;
    return listenLive<JobListNews>({
      query: () => ({}),
      onMessage(news) {
        setRunning(news.running);
        if (news.version !== version) void queryClient.invalidateQueries({ queryKey: ["jobs"] });
        version = news.version;
      },
    });
  }, []);
  return running;
}
