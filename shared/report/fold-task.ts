import type {
  AttemptFinished,
  AttemptProgress,
  AttemptStarted,
  TaskFinished,
  TaskStarted,
} from "../job-events.ts";
import { taskTypeOf } from "../job-ids.ts";
import type { AttemptReport, TaskReport } from "./job-report.ts";

type AttemptEvent = AttemptStarted | AttemptProgress | AttemptFinished;

export function foldTaskEvent(
  known: TaskReport | undefined,
  event: TaskStarted | TaskFinished | AttemptEvent,
): TaskReport {
  const task: TaskReport = known ?? {
    id: event.taskId,
    type: taskTypeOf(event.taskId),
    state: "RUNNING",
    startTime: event.time,
    attempts: [],
  };
  if (event.type === "taskStarted") return task;
  if (event.type === "taskFinished") return { ...task, state: event.state, finishTime: event.time };

  const index = task.attempts.findIndex(({ id }) => id === event.attemptId);
  const before = index < 0 ? newAttempt(task, event) : task.attempts[index];
  const after = foldAttemptEvent(before, event);
  const attempts = index < 0 ? [...task.attempts, after] : task.attempts.with(index, after);
  // An attempt may be reported after Hadoop has given up on its task.
  if (task.state === "FAILED" || task.state === "KILLED") return { ...task, attempts };
  const winner = attempts.find(({ state }) => state === "SUCCEEDED");
  return {
    ...task,
    attempts,
    state: winner ? "SUCCEEDED" : "RUNNING",
    finishTime: winner && (task.finishTime ?? winner.updateTime),
  };
}

/** Nothing runs on after its job has ended. */
export function closeTask(task: TaskReport, time: number): TaskReport {
  if ([task, ...task.attempts].every(({ state }) => state !== "RUNNING")) return task;
  const attempts = task.attempts.map((attempt): AttemptReport =>
    attempt.state === "RUNNING" ? { ...attempt, state: "KILLED", updateTime: time } : attempt,
  );
  if (task.state !== "RUNNING") return { ...task, attempts };
  const last = attempts.at(-1);
  const state = last?.state === "FAILED" ? "FAILED" : "KILLED";
  return { ...task, attempts, state, finishTime: last?.updateTime ?? time };
}

function newAttempt(task: TaskReport, event: AttemptEvent): AttemptReport {
  return {
    id: event.attemptId,
    state: "RUNNING",
    node: "",
    startTime: event.time,
    updateTime: event.time,
    progress: 0,
    phase: task.type === "MAP" ? "MAP" : "SHUFFLE",
    phaseEnds: {},
    counters: {},
  };
}

function foldAttemptEvent(attempt: AttemptReport, event: AttemptEvent): AttemptReport {
  if (event.type === "attemptStarted") {
    const { node, rack, containerId, input } = event;
    return { ...attempt, node, rack, containerId, input };
  }
  const news = { updateTime: event.time, status: event.status, counters: event.counters };
  if (event.type === "attemptProgress") {
    if (attempt.state !== "RUNNING") return attempt;
    return { ...attempt, ...news, progress: event.progress, phase: event.phase };
  }
  return {
    ...attempt,
    ...news,
    state: event.state,
    progress: event.state === "SUCCEEDED" ? 1 : attempt.progress,
    phaseEnds: event.phaseEnds,
    hotKeys: event.hotKeys,
    spills: event.spills,
    diagnostic: event.diagnostic,
  };
}
