import { counterValue, TASK_GROUP } from "../../../shared/counters.ts";
import type { AttemptLogs } from "../../../shared/job-details.ts";
import type { JobConf } from "../conf/job-conf.ts";
import type {
  AttemptOrder,
  AttemptOutput,
  Failure,
  JobPlan,
  Notice,
  Snapshot,
} from "../task/protocol.ts";
import { memoryOf } from "./memory.ts";
import type { TaskProcess } from "./task-process.ts";

// Asking Windows for a process's memory starts another process.
const CHECK_MILLIS = process.platform === "win32" ? 2000 : 200;
const MIB = 2 ** 20;

export interface Supervision {
  readonly plan: JobPlan;
  readonly conf: JobConf;
  readonly signal: AbortSignal;
  onProgress(snapshot: Snapshot): void;
  onLogs(logs: AttemptLogs): void;
}

export type AttemptResult = { readonly snapshot?: Snapshot } & (
  | { readonly output: AttemptOutput; readonly failure?: undefined }
  | { readonly failure: Failure }
);

export function memorySetting(type: "MAP" | "REDUCE"): `mapreduce.${"map" | "reduce"}.memory.mb` {
  return type === "MAP" ? "mapreduce.map.memory.mb" : "mapreduce.reduce.memory.mb";
}

/** Runs one attempt in a process, and holds it to its limits of time and memory. */
export async function supervise(
  task: TaskProcess,
  order: AttemptOrder,
  job: Supervision,
): Promise<AttemptResult> {
  const timeout = job.conf.number("mapreduce.task.timeout");
  const logs = { stdout: "", stderr: "" };
  let hasNewLogs = false;
  let snapshot: Snapshot | undefined;
  let script: number | undefined;
  let heardAt = performance.now();
  let peakBytes = 0;
  let isOver = false;

  const memoryFailure = (use: string): Failure => ({
    message: `The task ${use} its limit of ${task.memoryMb} MiB. Keep less in memory, or raise ${memorySetting(order.work.type)}.`,
    isCertain: true,
    quotesNothing: true,
  });
  const overLimit = (bytes: number): Failure | undefined => {
    peakBytes = Math.max(peakBytes, bytes);
    if (bytes <= task.memoryMb * MIB) return undefined;
    return memoryFailure(`used ${Math.ceil(bytes / MIB)} MiB of memory, over`);
  };
  const flushLogs = (): void => {
    if (hasNewLogs) job.onLogs({ ...logs });
    hasNewLogs = false;
  };
  const onNotice = (notice: Notice): void => {
    if (notice.type === "log") {
      logs[notice.stream] += notice.text;
      hasNewLogs = true;
    } else if (notice.type === "script") {
      script = notice.pid;
    } else {
      heardAt = performance.now();
      snapshot = notice.snapshot;
      job.onProgress(snapshot);
    }
  };
  const check = async (): Promise<void> => {
    flushLogs();
    if (timeout > 0 && performance.now() - heardAt > timeout) task.stop(timedOut(timeout));
    const failure = overLimit(await memoryOf([task.pid, script]));
    if (failure && !isOver) task.stop(failure);
  };
  const kill = (): void => task.stop({ message: "The attempt was killed.", isCertain: true });

  const timer = setInterval(() => void check(), CHECK_MILLIS);
  job.signal.addEventListener("abort", kill);
  const outcome = await task.run(job.plan, order, onNotice);
  isOver = true;
  job.signal.removeEventListener("abort", kill);
  clearInterval(timer);
  flushLogs();

  switch (outcome.type) {
    case "succeeded": {
      // A task can be over its limit and done between two checks.
      const peak = `${order.work.type}_PHYSICAL_MEMORY_BYTES_MAX`;
      const failure = overLimit(counterValue(outcome.snapshot.counters, TASK_GROUP, peak) ?? 0);
      return failure ? { snapshot: outcome.snapshot, failure } : outcome;
    }
    case "failed":
      return { snapshot: outcome.snapshot ?? snapshot, failure: outcome.failure };
    default: {
      const use = peakBytes > 0 ? `, with ${Math.ceil(peakBytes / MIB)} MiB in use,` : "";
      return { snapshot, failure: memoryFailure(`ran out of heap memory${use} at`) };
    }
  }
}

function timedOut(millis: number): Failure {
  return {
    message: `The task timed out after ${millis / 1000} s without progress. Look for an endless loop, report a status during long work, or raise mapreduce.task.timeout.`,
    isCertain: true,
    quotesNothing: true,
  };
}
