import type { ReactNode } from "react";
import { counterValue, TASK_GROUP } from "../../../../../shared/counters.ts";
import { shortId } from "../../../../../shared/job-ids.ts";
import { taskProgress } from "../../../../../shared/report/fold.ts";
import type { AttemptReport, TaskReport } from "../../../../../shared/report/job-report.ts";
import { taskCounters } from "../../../../../shared/report/totals.ts";
import { formatDuration, formatNumber } from "../../../lib/format.ts";
import type { Column } from "../../../ui/virtual-table.tsx";
import { Meter } from "../meter.tsx";
import { ViewLink } from "../report/job-context.tsx";
import { StateBadge } from "../state-badge.tsx";

export interface TaskColumn extends Column<TaskReport> {
  readonly sortValue?: (task: TaskReport) => number | string;
}

export const TASK_COLUMNS: readonly TaskColumn[] = [
  {
    id: "id",
    header: "Task",
    width: 100,
    sortable: true,
    sortValue: ({ id }) => id,
    cell: ({ id }) => <ViewLink to={{ task: id }}>{shortId(id)}</ViewLink>,
  },
  {
    id: "state",
    header: "State",
    width: 124,
    sortable: true,
    sortValue: ({ state }) => state,
    cell: ({ state }) => <StateBadge state={state} />,
  },
  { id: "about", header: "Input or status", dimmed: true, hideBelow: "sm", cell: aboutCell },
  { ...numeric("attempts", "Attempts", 96, (task) => task.attempts.length), hideBelow: "md" },
  { ...numeric("in", "Records in", 120, (task) => records(task, "INPUT")), hideBelow: "md" },
  { ...numeric("out", "Records out", 120, (task) => records(task, "OUTPUT")), hideBelow: "md" },
  numeric("duration", "Duration", 108, duration, formatDuration),
];

function numeric(
  id: string,
  header: string,
  width: number,
  valueOf: (task: TaskReport) => number | undefined,
  format: (value: number) => string = formatNumber,
): TaskColumn {
  return {
    id,
    header,
    width,
    align: "right",
    sortable: true,
    sortValue: (task) => valueOf(task) ?? -1,
    cell: (task) => format(valueOf(task) ?? NaN),
  };
}

function records(task: TaskReport, side: "INPUT" | "OUTPUT"): number | undefined {
  return counterValue(taskCounters(task), TASK_GROUP, `${task.type}_${side}_RECORDS`);
}

/** From its first attempt's start, so that time spent queued is left out. */
function duration({ attempts, finishTime }: TaskReport): number | undefined {
  if (attempts.length === 0) return undefined;
  return (finishTime ?? attempts.at(-1)!.updateTime) - attempts[0].startTime;
}

function aboutCell(task: TaskReport): ReactNode {
  if (task.state === "RUNNING") return <Meter label="Progress" value={taskProgress(task)} />;
  const last: AttemptReport | undefined = task.attempts.at(-1);
  const text = last?.diagnostic?.message.split("\n")[0] || last?.status || last?.input?.[0]?.path;
  return <span title={text}>{text}</span>;
}
