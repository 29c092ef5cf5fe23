// JobHistory's JSON, field for field. A time that has not come yet is 0.

import type { Counters } from "../../../shared/counters.ts";
import type { JobDetails } from "../../../shared/job-details.ts";
import { taskTypeOf, type TaskType } from "../../../shared/job-ids.ts";
import { counterTable } from "../../../shared/report/counter-table.ts";
import { taskProgress } from "../../../shared/report/fold.ts";
import { formatDiagnostic } from "../../../shared/report/format.ts";
import {
  attemptsOf,
  type AttemptReport,
  type JobReport,
  type JobSummary,
  type TaskReport,
  type TaskState,
} from "../../../shared/report/job-report.ts";
import { averageTimes, timeInPhase } from "../../../shared/report/phases.ts";
import { counterTotals } from "../../../shared/report/totals.ts";

export function listedJob(job: JobSummary): object {
  return {
    submitTime: job.submitTime,
    startTime: job.startTime ?? 0,
    finishTime: job.finishTime ?? 0,
    id: job.id,
    name: job.name,
    queue: job.queue,
    user: job.user,
    state: job.state,
    mapsTotal: job.maps,
    mapsCompleted: job.mapsCompleted,
    reducesTotal: job.reduces,
    reducesCompleted: job.reducesCompleted,
    // As an application master gives them.
    ...(job.finishTime === undefined && {
      mapProgress: job.mapProgress * 100,
      reduceProgress: job.reduceProgress * 100,
    }),
  };
}

export function wholeJob(report: JobReport): object {
  const average = averageTimes(report);
  const count = (type: TaskType, state: TaskState): number =>
    attemptsOf(report, type).filter((attempt) => attempt.state === state).length;
  return {
    ...listedJob(report),
    uberized: report.uberized,
    diagnostics: report.diagnostic ? formatDiagnostic(report.diagnostic) : "",
    avgMapTime: average.map,
    avgReduceTime: average.reduce,
    avgShuffleTime: average.shuffle,
    avgMergeTime: average.merge,
    failedReduceAttempts: count("REDUCE", "FAILED"),
    killedReduceAttempts: count("REDUCE", "KILLED"),
    successfulReduceAttempts: count("REDUCE", "SUCCEEDED"),
    failedMapAttempts: count("MAP", "FAILED"),
    killedMapAttempts: count("MAP", "KILLED"),
    successfulMapAttempts: count("MAP", "SUCCEEDED"),
  };
}

/** `host` is this server, which is the master of the jobs that it runs itself. */
export function jobAttempts(report: JobReport, host: string): object[] {
  const own = { time: report.submitTime, containerId: "", nodeId: host, nodeHttpAddress: host };
  const isOwn = !report.importedFrom && !report.cluster;
  return (isOwn ? [own] : report.masters).map((master, index) => ({
    nodeHttpAddress: master.nodeHttpAddress,
    nodeId: master.nodeId,
    id: index + 1,
    startTime: master.time,
    containerId: master.containerId,
    logsLink: `http://${host}/jobhistory/job/${report.id}?tab=tasks`,
  }));
}

export function jobCounterGroups(report: JobReport): object[] {
  return counterTable(counterTotals(report)).map((group) => ({
    counterGroupName: group.name,
    counter: group.counters.map(({ name, total, map = 0, reduce = 0 }) => ({
      name,
      totalCounterValue: String(total),
      mapCounterValue: String(map),
      reduceCounterValue: String(reduce),
    })),
  }));
}

export function taskCounterGroups(counters: Counters): object[] {
  return counterTable({ total: counters }).map((group) => ({
    counterGroupName: group.name,
    counter: group.counters.map(({ name, total }) => ({ name, value: total })),
  }));
}

export function confProperties({ configuration }: JobDetails): object[] {
  return configuration.map(({ name, value, source }) => ({ name, value, source: [source] }));
}

export function taskInfo(task: TaskReport, now: number): object {
  const winner = task.attempts.find(({ state }) => state === "SUCCEEDED");
  return {
    startTime: task.startTime,
    finishTime: task.finishTime ?? 0,
    elapsedTime: (task.finishTime ?? now) - task.startTime,
    progress: task.state === "RUNNING" ? taskProgress(task) * 100 : 100,
    id: task.id,
    state: task.state,
    type: task.type,
    successfulAttempt: winner?.id ?? "",
    status: (winner ?? task.attempts.at(-1))?.status ?? "",
  };
}

export function attemptInfo(attempt: AttemptReport, now: number): object {
  const type = taskTypeOf(attempt.id);
  const isRunning = attempt.state === "RUNNING";
  return {
    startTime: attempt.startTime,
    finishTime: isRunning ? 0 : attempt.updateTime,
    elapsedTime: (isRunning ? now : attempt.updateTime) - attempt.startTime,
    progress: isRunning ? attempt.progress * 100 : 100,
    id: attempt.id,
    rack: attempt.rack ?? "/default-rack",
    state: attempt.state,
    status: attempt.status ?? "",
    nodeHttpAddress: attempt.node,
    diagnostics: attempt.diagnostic ? formatDiagnostic(attempt.diagnostic) : "",
    type,
    assignedContainerId: attempt.containerId ?? "",
    ...(type === "REDUCE" && {
      shuffleFinishTime: attempt.phaseEnds.SHUFFLE ?? 0,
      mergeFinishTime: attempt.phaseEnds.SORT ?? 0,
      elapsedShuffleTime: timeInPhase(attempt, "SHUFFLE"),
      elapsedMergeTime: timeInPhase(attempt, "SORT"),
      elapsedReduceTime: timeInPhase(attempt, "REDUCE"),
    }),
  };
}
