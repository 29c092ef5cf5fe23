import type { JobEvent, JobSubmitted } from "../job-events.ts";
import type { TaskType } from "../job-ids.ts";
import { closeTask, foldTaskEvent } from "./fold-task.ts";
import { countedAttempt, type JobReport, type TaskReport } from "./job-report.ts";

/**
 * The report after some more events; the first of all is `jobSubmitted`. Changes neither argument.
 * A numbered event that the report has already seen is skipped.
 */
export function foldEvents(
  known: JobReport | undefined,
  events: readonly (JobEvent & { readonly seq?: number })[],
): JobReport {
  let report = known ?? newReport(events[0] as JobSubmitted);
  let { seq, updateTime } = report;
  const tasks = new Map(report.tasks.map((task) => [task.id, task]));
  for (const event of events) {
    if (event.seq !== undefined && event.seq <= seq) continue;
    seq = event.seq ?? seq;
    updateTime = Math.max(updateTime, event.time);
    if ("taskId" in event) {
      tasks.set(event.taskId, foldTaskEvent(tasks.get(event.taskId), event));
    } else if (event.type === "jobSubmitted") {
      report = { ...report, inputs: event.inputs, output: event.output };
    } else if (event.type === "masterStarted") {
      report = { ...report, masters: [...report.masters, event] };
    } else if (event.type === "jobStarted") {
      const { time, maps, reduces, uberized = false } = event;
      report = { ...report, state: "RUNNING", startTime: time, maps, reduces, uberized };
    } else if (event.type === "jobFinished") {
      const { time, state, jobCounters, totals, displayNames, diagnostic } = event;
      report = { ...report, finishTime: time, state, diagnostic };
      report = { ...report, jobCounters, totals, displayNames };
      for (const task of tasks.values()) tasks.set(task.id, closeTask(task, time));
    }
  }
  return withProgress({ ...report, seq, updateTime, tasks: [...tasks.values()] });
}

function newReport(event: JobSubmitted): JobReport {
  const { jobId, name, user, queue, inputs, output, importedFrom, cluster, time } = event;
  return {
    id: jobId,
    name,
    user,
    queue,
    inputs,
    output,
    importedFrom,
    cluster,
    isForeign: event.isForeign,
    state: "NEW",
    seq: 0,
    submitTime: time,
    updateTime: time,
    maps: 0,
    reduces: 0,
    mapsCompleted: 0,
    reducesCompleted: 0,
    mapProgress: 0,
    reduceProgress: 0,
    uberized: false,
    masters: [],
    tasks: [],
    jobCounters: {},
  };
}

function withProgress(report: JobReport): JobReport {
  const measure = (type: TaskType, planned: number): [completed: number, progress: number] => {
    const tasks = report.tasks.filter((task) => task.type === type);
    const completed = tasks.filter(({ state }) => state === "SUCCEEDED").length;
    if (report.state === "SUCCEEDED") return [tasks.length > 0 ? completed : planned, 1];
    const done = tasks.reduce((sum, task) => sum + taskProgress(task), 0);
    return [completed, planned > 0 ? Math.min(1, done / planned) : 0];
  };
  const [mapsCompleted, mapProgress] = measure("MAP", report.maps);
  const [reducesCompleted, reduceProgress] = measure("REDUCE", report.reduces);
  return { ...report, mapsCompleted, mapProgress, reducesCompleted, reduceProgress };
}

export function taskProgress(task: TaskReport): number {
  return countedAttempt(task)?.progress ?? 0;
}
