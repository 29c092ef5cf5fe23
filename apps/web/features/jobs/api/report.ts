import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { isErrorKind } from "../../../../../shared/errors.ts";
import type { NumberedEvent } from "../../../../../shared/job-events.ts";
import { foldEvents } from "../../../../../shared/report/fold.ts";
import { isFinal, type JobReport } from "../../../../../shared/report/job-report.ts";
import type { JobOverview } from "../../../../../shared/sharing.ts";
import { getJson, jsonQuery } from "../../../lib/http.ts";
import { queryClient } from "../../../lib/query-client.ts";
import { listenLive } from "./live-socket.ts";

/** The two ways to a job: by its id, with the token, or by a share link. */
export interface JobAddress {
  readonly kind: "job" | "share";
  readonly key: string;
}

interface EventBatch {
  readonly events: readonly NumberedEvent[];
}

export function apiBase({ kind, key }: JobAddress): string {
  return `/api/${kind === "job" ? "jobs" : "shared"}/${encodeURIComponent(key)}`;
}

/** Small and quick, so a page has something to show while a large job's events arrive. */
export function useOverview(address: JobAddress): UseQueryResult<JobOverview> {
  return useQuery({ ...jsonQuery<JobOverview>(apiBase(address)), gcTime: 0 });
}

/** A job's report, kept up to date until the job ends. */
export function useReport({ kind, key }: JobAddress): UseQueryResult<JobReport> {
  const base = apiBase({ kind, key });
  const query = useQuery({
    queryKey: reportKey(base),
    async queryFn({ signal }) {
      const url = `${base}/events?after=${knownReport(base)?.seq ?? 0}`;
      const { events } = await getJson<EventBatch>(url, signal);
      return foldEvents(knownReport(base), events);
    },
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
  });

  const isGone = isErrorKind(query.error, "notFound");
  const isLive = !!query.data && !isFinal(query.data.state) && !isGone;
  useEffect(() => {
    if (!isLive) return undefined;
    return listenLive<EventBatch>({
      query: () => ({ [kind]: key, after: knownReport(base)?.seq }),
      onMessage: ({ events }) =>
        queryClient.setQueryData(reportKey(base), foldEvents(knownReport(base), events)),
      // A socket cannot say why it was refused, and a request can.
      onDrop: () =>
        void queryClient.refetchQueries({ queryKey: reportKey(base) }, { cancelRefetch: false }),
    });
  }, [isLive, kind, key, base]);
  return query;
}

function reportKey(base: string): string[] {
  return ["job", base, "report"];
}

function knownReport(base: string): JobReport | undefined {
  return queryClient.getQueryData<JobReport>(reportKey(base));
}
