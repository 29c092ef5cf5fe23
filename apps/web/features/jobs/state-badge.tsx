import { Ban, CircleCheck, CircleX, Clock, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { JobState } from "../../../../shared/report/job-report.ts";
import classes from "./state-badge.module.css";

export const STATE_LABELS: Record<JobState, string> = {
  NEW: "Waiting",
  RUNNING: "Running",
  SUCCEEDED: "Succeeded",
  FAILED: "Failed",
  KILLED: "Killed",
};

const ICONS: Record<JobState, LucideIcon> = {
  NEW: Clock,
  RUNNING: LoaderCircle,
  SUCCEEDED: CircleCheck,
  FAILED: CircleX,
  KILLED: Ban,
};

/** The state of a job, a task or an attempt. */
export function StateBadge({ state }: { readonly state: JobState }): ReactNode {
  const Icon = ICONS[state];
  return (
    <span className={classes.badge} data-state={state}>
      <Icon size={13} strokeWidth={2.4} />
      {STATE_LABELS[state]}
    </span>
  );
}
