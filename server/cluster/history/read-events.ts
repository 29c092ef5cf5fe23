import pLimit from "p-limit";
import type { Counters } from "../../../shared/counters.ts";
import type {
  AttemptFinished,
  AttemptProgress,
  FinalState,
  JobEvent,
  JobFinished,
  JobStarted,
  JobSubmitted,
} from "../../../shared/job-events.ts";
import { jobIdOf, taskOfAttempt, taskTypeOf } from "../../../shared/job-ids.ts";
import { javaDiagnostic } from "../../jobs/import/java-diagnostic.ts";
import type { JobApi } from "./job-api.ts";
import type { RestAttempt, RestJob, RestTask } from "./rest-types.ts";

const REQUESTS_AT_ONCE = 8;
/** Each costs two requests. Past this many, only those that run or have failed get their attempts. */
const MAX_DETAILED_TASKS = 2000;

function finalState(state: string): FinalState | undefined {
  if (state === "ERROR") return "FAILED";
  return state === "SUCCEEDED" || state === "FAILED" || state === "KILLED" ? state : undefined;
}

export function foreignJob(
  { id, name, user, queue }: Pick<RestJob, "id" | "name" | "user" | "queue">,
  time: number,
  cluster: string,
): JobSubmitted {
  const job = { jobId: jobIdOf(id), name, user, queue };
  return { type: "jobSubmitted", time, ...job, inputs: [], cluster, isForeign: true };
}

/** Nothing for a job that never began. */
export function jobStarted(job: RestJob): JobStarted[] {
  const { startTime: time, mapsTotal: maps, reducesTotal: reduces, uberized } = job;
  return time > 0 ? [{ type: "jobStarted", time, maps, reduces, uberized }] : [];
}

export function jobFinished(job: RestJob): JobFinished {
  return {
    type: "jobFinished",
    time: job.finishTime,
    state: finalState(job.state) ?? "FAILED",
    jobCounters: {},
    totals: { total: {} },
    diagnostic: job.state === "SUCCEEDED" ? undefined : javaDiagnostic(job.diagnostics),
  };
}

/** All of a job that JobHistory has, but for its submission. */
export async function readFinishedJob(api: JobApi, job: RestJob): Promise<JobEvent[]> {
  const events = await readWork(api, job, new Set());
  // Hadoop records totals only for a job that succeeds. For another, JobHistory adds up scraps.
  const totals = job.state === "SUCCEEDED" ? await api.totals() : { total: {} };
  return [...events, { ...jobFinished(job), totals }];
}

/** How the work stands now. It skips the tasks in `settled`, and adds those that have ended. */
export async function readWork(
  api: JobApi,
  job: RestJob,
  settled: Set<string>,
): Promise<JobEvent[]> {
  const [masters, all] = await Promise.all([api.masters(), api.tasks()]);
  const keyOf = (task: RestTask): string => `${task.id} ${task.finishTime}`;
  const tasks = all.filter(
    (task) => !["NEW", "SCHEDULED"].includes(task.state) && !settled.has(keyOf(task)),
  );
  const limit = pLimit(REQUESTS_AT_ONCE);
  const reads = tasks.map((task, index) =>
    limit(() => readTask(api, task, index < MAX_DETAILED_TASKS || task.state !== "SUCCEEDED")),
  );
  const taskEvents = await Promise.all(reads).finally(() => limit.clearQueue());
  for (const task of tasks) if (finalState(task.state)) settled.add(keyOf(task));
  return [
    ...masters.map(({ startTime: time, containerId, nodeId, nodeHttpAddress }): JobEvent => ({
      type: "masterStarted",
      time,
      containerId,
      nodeId,
      nodeHttpAddress,
    })),
    ...jobStarted(job),
    ...taskEvents.flat().sort((first, second) => first.time - second.time),
  ];
}

async function readTask(api: JobApi, task: RestTask, isDetailed: boolean): Promise<JobEvent[]> {
  const ids = { taskId: task.id, taskType: taskTypeOf(task.id) };
  const events: JobEvent[] = isDetailed
    ? []
    : [{ type: "taskStarted", time: task.startTime, ...ids }];
  const attempts = isDetailed ? await api.attempts(task.id) : [];
  for (const attempt of attempts) {
    const { id: attemptId, startTime: time, nodeHttpAddress: node, rack } = attempt;
    // It was killed, or is still waiting, before it had a container.
    if (!(time > 0) || !node) continue;
    const containerId = attempt.assignedContainerId;
    events.push({ type: "attemptStarted", time, ...ids, attemptId, node, rack, containerId });
    events.push(attemptNews(attempt, await api.attemptCounters(attemptId)));
  }
  // JobHistory calls a killed task failed.
  const wasKilled = task.state === "FAILED" && attempts.every(({ state }) => state !== "FAILED");
  const state = wasKilled ? "KILLED" : finalState(task.state);
  if (!state) return events;
  const time = Math.max(task.finishTime, events.at(-1)?.time ?? 0);
  return [...events, { type: "taskFinished", time, ...ids, state }];
}

function attemptNews(attempt: RestAttempt, counters: Counters): AttemptProgress | AttemptFinished {
  const { id, startTime, finishTime, shuffleFinishTime = 0, mergeFinishTime = 0 } = attempt;
  const common = { attemptId: id, taskId: taskOfAttempt(id), status: attempt.status, counters };
  const isMap = taskTypeOf(id) === "MAP";
  const state = finalState(attempt.state);
  if (!state) {
    const reducePhase = mergeFinishTime > 0 ? "REDUCE" : shuffleFinishTime > 0 ? "SORT" : "SHUFFLE";
    return {
      type: "attemptProgress",
      time: startTime + attempt.elapsedTime,
      ...common,
      progress: attempt.progress / 100,
      phase: isMap ? "MAP" : reducePhase,
    };
  }
  const time = Math.max(startTime, finishTime);
  if (state !== "SUCCEEDED") {
    const diagnostic = javaDiagnostic(attempt.diagnostics);
    return { type: "attemptFinished", time, ...common, state, phaseEnds: {}, diagnostic };
  }
  const phaseEnds = isMap
    ? {}
    : { SHUFFLE: shuffleFinishTime, SORT: mergeFinishTime, REDUCE: time };
  return { type: "attemptFinished", time, ...common, state, phaseEnds };
}
