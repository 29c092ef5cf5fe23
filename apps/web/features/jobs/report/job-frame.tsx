import type { ReactNode } from "react";
import type { JobSummary } from "../../../../../shared/report/job-report.ts";
import { formatTime } from "../../../lib/format.ts";
import { Page } from "../../../ui/page.tsx";
import { Elapsed } from "../elapsed.tsx";
import { StateBadge } from "../state-badge.tsx";
import classes from "./report.module.css";

const ORIGINS = { jhist: "imported from a .jhist file", console: "imported from console output" };

interface JobFrameProps {
  readonly job: JobSummary;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** The page around a report: which job it is, and whether it worked. */
export function JobFrame({ job, actions, children }: JobFrameProps): ReactNode {
  const name = job.name || "Unnamed job";
  const heading = (
    <div className={classes.title}>
      <strong aria-hidden>{name}</strong>
      <output aria-label="Job state">
        <StateBadge state={job.state} />
      </output>
      <span className={classes.elapsed}>
        <Elapsed start={job.submitTime} end={job.finishTime} />
      </span>
    </div>
  );
  const about = [
    job.id,
    job.user,
    formatTime(job.submitTime, "seconds"),
    job.cluster && `on ${job.cluster}, queue ${job.queue}`,
    job.importedFrom && ORIGINS[job.importedFrom],
  ];
  return (
    <Page
      title={name}
      heading={heading}
      description={about.filter(Boolean).join(" · ")}
      actions={<div className={classes.actions}>{actions}</div>}
    >
      {children}
    </Page>
  );
}
