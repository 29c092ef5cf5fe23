import { Button } from "@mantine/core";
import { Link2Off, SearchX, WifiOff } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { Link, useParams } from "react-router";
import { isErrorKind } from "../../../../../shared/errors.ts";
import { asOf, isFinal } from "../../../../../shared/report/job-report.ts";
import { counterTotals } from "../../../../../shared/report/totals.ts";
import { Page } from "../../../ui/page.tsx";
import { Empty, ErrorState, Loading, Notice } from "../../../ui/states.tsx";
import { apiBase, useOverview, useReport, type JobAddress } from "../api/report.ts";
import { ExportMenu } from "../export/export-menu.tsx";
import { useNow } from "../use-now.ts";
import { JobActions } from "./job-actions.tsx";
import { JobContext, type ShownJob } from "./job-context.tsx";
import { JobFrame } from "./job-frame.tsx";
import { JobTabs } from "./job-tabs.tsx";
import { useJobPlace } from "./use-job-place.ts";

export function JobPage(): ReactNode {
  const key = useParams().id!;
  const address = { kind: "job", key } as const;
  useJobPlace(useOverview(address).data?.job);
  return <Report key={key} address={address} />;
}

export function SharedJobPage(): ReactNode {
  const key = useParams().token!;
  return <Report key={key} address={{ kind: "share", key }} />;
}

function Report({ address }: { readonly address: JobAddress }): ReactNode {
  const overview = useOverview(address);
  const query = useReport(address);
  const now = useNow(!!query.data && !isFinal(query.data.state));
  const report = useMemo(() => query.data && asOf(query.data, now), [query.data, now]);
  const [shows, base] = [overview.data?.shows, apiBase(address)];
  const reader = address.kind === "job" ? "owner" : "visitor";
  const shown = useMemo(
    (): ShownJob | undefined =>
      report && shows && { report, totals: counterTotals(report), base, shows, reader },
    [report, shows, base, reader],
  );

  const missing = [overview.error, query.error].find((error) => isErrorKind(error, "notFound"));
  if (missing) return <Missing address={address} reason={missing.message} />;
  const error = overview.error ?? query.error;
  const retry = (): unknown => Promise.all([overview.refetch(), query.refetch()]);
  const placeholder = error ? <ErrorState error={error} onRetry={retry} /> : <Loading />;
  const job = report ?? overview.data?.job;
  if (!job) return placeholder;

  const exports = <ExportMenu />;
  return (
    <JobContext value={shown}>
      <JobFrame
        job={job}
        actions={reader === "owner" ? <JobActions job={job}>{exports}</JobActions> : exports}
      >
        {shown && query.error && (
          <Notice tone="warning" icon={WifiOff}>
            The connection to the server is lost. This page will catch up when it is back.
          </Notice>
        )}
        {shown ? <JobTabs /> : placeholder}
      </JobFrame>
    </JobContext>
  );
}

function Missing({ address, reason }: { address: JobAddress; reason: string }): ReactNode {
  if (address.kind === "share") {
    return (
      <Page title="Shared report">
        <Empty icon={Link2Off} title="This link does not work">
          {reason}
        </Empty>
      </Page>
    );
  }
  const allJobs = (
    <Button component={Link} to="/jobhistory" variant="default">
      See all jobs
    </Button>
  );
  return (
    <Page title="Job not found">
      <Empty icon={SearchX} title={`There is no job ${address.key}`} action={allJobs}>
        It may have been deleted from the history, or have run on another server.
      </Empty>
    </Page>
  );
}
