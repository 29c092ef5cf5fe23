import { printable } from "../../../shared/printable.ts";
import type { JobSummary } from "../../../shared/report/job-report.ts";

/** Hadoop's columns and their widths. Those about containers have no meaning here. */
const COLUMNS = {
  JobId: 23,
  JobName: 40,
  State: 10,
  StartTime: 14,
  UserName: 12,
  Queue: 12,
  Priority: 10,
  UsedContainers: 15,
  RsvdContainers: 15,
  UsedMem: 8,
  RsvdMem: 8,
  NeededMem: 10,
  "AM info": 10,
};

/** What `mapred job -list` prints. */
export function formatJobList(jobs: readonly JobSummary[], urlOf: (id: string) => string): string {
  const widths = Object.values(COLUMNS);
  const rows = jobs.map(({ id, name, state, submitTime, user, queue }) => [
    id,
    name.slice(0, COLUMNS.JobName),
    state === "NEW" ? "PREP" : state,
    String(submitTime),
    user,
    queue,
    "DEFAULT",
    ...Array<string>(5).fill("N/A"),
    urlOf(id),
  ]);
  const lines = [Object.keys(COLUMNS), ...rows].map((cells) =>
    cells.map((cell, index) => cell.replace(/\s/g, " ").padStart(widths[index])).join("\t"),
  );
  return printable([`Total jobs:${jobs.length}`, ...lines].join("\n"));
}
