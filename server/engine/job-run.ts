import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { JOB_GROUP, type Counters } from "../../shared/counters.ts";
import type { Diagnostic, FinalState } from "../../shared/job-events.ts";
import { attemptIdOf, taskIdOf, type TaskType } from "../../shared/job-ids.ts";
import type { WrittenFile } from "../fs/task-io.ts";
import { OwnCounterLimit } from "./own-counter-limit.ts";
import type { PlannedJob } from "./plan/plan-job.ts";
import type { FairSlots, Share } from "./process/fair-slots.ts";
import type { ProcessPool } from "./process/process-pool.ts";
import { memorySetting, supervise, type AttemptResult } from "./process/supervise.ts";
import type { JobObserver } from "./runner.ts";
import type { AttemptOrder, AttemptOutput, Failure, JobPlan, TaskWork } from "./task/protocol.ts";

const SLICES_SHOWN = 5;

export interface Machine {
  readonly cores: number;
  readonly slots: FairSlots;
  readonly pool: ProcessPool;
}

export interface RunParts {
  readonly id: string;
  readonly job: PlannedJob;
  readonly share: Share;
  readonly machine: Machine;
  readonly observer: JobObserver;
  readonly kill: AbortSignal;
}

/** Ends a job, with its cause. */
export class JobFailure extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}

/** Runs a job's tasks: all maps, then all reduces, each until an attempt succeeds. */
export class JobRun {
  readonly #id: string;
  readonly #job: PlannedJob;
  readonly #plan: JobPlan;
  readonly #share: Share;
  readonly #machine: Machine;
  readonly #observer: JobObserver;
  readonly #failed = new AbortController();
  readonly #signal: AbortSignal;
  readonly #ownCounters: OwnCounterLimit;
  readonly #counters: Record<string, number> = {};
  #hasStarted = false;

  constructor({ id, job, share, machine, observer, kill }: RunParts) {
    job.conf.set("mapreduce.job.id", id);
    job.conf.set("mapreduce.job.maps", job.splits.length);
    this.#plan = { ...job.plan, target: job.stage.target, conf: job.conf.entries };
    this.#share = share;
    this.#id = id;
    this.#job = job;
    this.#machine = machine;
    this.#observer = observer;
    this.#signal = AbortSignal.any([kill, this.#failed.signal]);
    setMaxListeners(0, this.#signal);
    this.#ownCounters = new OwnCounterLimit(job.conf.number("mapreduce.job.counters.max"));
  }

  get counters(): Counters {
    return { [JOB_GROUP]: this.#counters };
  }

  /** Gives the output's files. By the time it rejects, no attempt is running. */
  async runTasks(): Promise<WrittenFile[]> {
    const { splits, conf } = this.#job;
    const mapped = await this.#runAll(splits.map((slices) => ({ type: "MAP", slices })));
    const reduceWork: TaskWork = {
      type: "REDUCE",
      runs: mapped.flatMap(({ runs }) => runs),
      maps: splits.length,
    };
    const reducers = conf.number("mapreduce.job.reduces");
    const reduced = await this.#runAll(Array.from({ length: reducers }, () => reduceWork));
    this.#start();
    return [...mapped, ...reduced].flatMap(({ files }) => files);
  }

  async #runAll(tasks: readonly TaskWork[]): Promise<AttemptOutput[]> {
    const outputs: AttemptOutput[] = [];
    const queue = tasks.entries();
    const lane = async (): Promise<void> => {
      try {
        for (const [index, work] of queue) outputs[index] = await this.#runTask(index, work);
      } catch (error) {
        this.#failed.abort(error);
      }
    };
    await Promise.all(Array.from({ length: this.#machine.cores }, lane));
    this.#signal.throwIfAborted();
    return outputs;
  }

  async #runTask(index: number, work: TaskWork): Promise<AttemptOutput> {
    const { conf } = this.#job;
    const taskId = taskIdOf(this.#id, work.type, index);
    const setting =
      work.type === "MAP" ? "mapreduce.map.maxattempts" : "mapreduce.reduce.maxattempts";
    let previous: Failure | undefined;
    for (let number = 0; ; number++) {
      const order = { attemptId: attemptIdOf(taskId, number), taskId, index, work };
      const result = await this.#machine.slots.use(this.#share, this.#signal, () =>
        this.#runAttempt(order),
      );
      const { failure } = result;
      if (!failure) return result.output;
      if (failure.isCertain || isRepeat(failure, previous) || number + 1 >= conf.number(setting)) {
        throw new JobFailure(this.#job.diagnose(failure));
      }
      previous = failure;
    }
  }

  async #runAttempt(order: AttemptOrder): Promise<AttemptResult> {
    const { conf } = this.#job;
    const { attemptId, taskId, work } = order;
    const observer = this.#observer;
    const startTime = Date.now();
    this.#signal.throwIfAborted();
    this.#start();
    observer.event({
      type: "attemptStarted",
      time: startTime,
      attemptId,
      taskId,
      taskType: work.type,
      node: hostname(),
      input:
        work.type === "MAP"
          ? work.slices
              .slice(0, SLICES_SHOWN)
              .map(({ path, start, length }) => ({ path, start, length }))
          : undefined,
    });

    const task = this.#machine.pool.take(this.#share, conf.number(memorySetting(work.type)));
    let result = await supervise(task, order, {
      plan: this.#plan,
      conf,
      signal: this.#signal,
      onLogs: (logs) => observer.logs(attemptId, logs),
      onProgress: ({ progress, phase, status, counters }) =>
        observer.event({
          type: "attemptProgress",
          time: Date.now(),
          attemptId,
          taskId,
          progress,
          phase,
          status,
          counters,
        }),
    });
    this.#machine.pool.giveBack(task);

    const { counters = {}, phaseEnds = {}, status, hotKeys, spills } = result.snapshot ?? {};
    const tooMany = result.failure ? undefined : this.#ownCounters.admit(counters);
    if (tooMany) result = { failure: tooMany };
    let state: FinalState = "SUCCEEDED";
    if (result.failure) state = this.#signal.aborted ? "KILLED" : "FAILED";
    const diagnostic = state === "FAILED" ? this.#job.diagnose(result.failure!) : undefined;
    const time = Date.now();
    this.#count(work.type, state, time - startTime, task.memoryMb);
    observer.event({
      type: "attemptFinished",
      time,
      attemptId,
      taskId,
      state,
      status,
      counters,
      phaseEnds,
      hotKeys,
      spills,
      diagnostic,
    });
    return result;
  }

  #start(): void {
    if (this.#hasStarted) return;
    this.#hasStarted = true;
    const { splits, conf } = this.#job;
    const reduces = conf.number("mapreduce.job.reduces");
    this.#observer.event({ type: "jobStarted", time: Date.now(), maps: splits.length, reduces });
  }

  /** An attempt takes one slot and one core, and reads its input from this machine's disk. */
  #count(type: TaskType, state: FinalState, millis: number, memoryMb: number): void {
    const add = (name: string, amount: number): void => {
      this.#counters[name] = (this.#counters[name] ?? 0) + amount;
    };
    add(`TOTAL_LAUNCHED_${type}S`, 1);
    if (type === "MAP") add("DATA_LOCAL_MAPS", 1);
    if (state !== "SUCCEEDED") add(`NUM_${state}_${type}S`, 1);
    for (const unit of ["", "SLOTS_", "VCORES_"]) add(`${unit}MILLIS_${type}S`, millis);
    add(`MB_MILLIS_${type}S`, millis * memoryMb);
  }
}

/** The same error at the same place twice is no accident. */
function isRepeat(failure: Failure, previous: Failure | undefined): boolean {
  const identity = ({ message, record, key }: Failure): string =>
    JSON.stringify([message, record, key]);
  return previous !== undefined && identity(failure) === identity(previous);
}
