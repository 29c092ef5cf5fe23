import { sumCounters, type Counters } from "../counters.ts";
import type { CounterTotals } from "../job-events.ts";
import type { TaskType } from "../job-ids.ts";
import { countedAttempt, type JobReport, type TaskReport } from "./job-report.ts";

export function taskCounters(task: TaskReport): Counters {
  return countedAttempt(task)?.counters ?? {};
}

/** JobHistory's three columns. Only the total holds the job's own counters. */
export function counterTotals(report: JobReport): CounterTotals {
  if (report.totals) return report.totals;
  const sumOf = (type: TaskType): Counters =>
    sumCounters(report.tasks.filter((task) => task.type === type).map(taskCounters));
  const map = sumOf("MAP");
  const reduce = sumOf("REDUCE");
  return { map, reduce, total: sumCounters([map, reduce, report.jobCounters]) };
}

export function totalCounters(report: JobReport): Counters {
  return counterTotals(report).total;
}
