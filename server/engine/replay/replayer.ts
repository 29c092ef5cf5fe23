import type { Diagnostic } from "../../../shared/job-events.ts";
import { attemptIdOf, taskIdOf } from "../../../shared/job-ids.ts";
import { MAX_REPLAYED_REDUCERS, type Excerpt, type Trace } from "../../../shared/replay.ts";
import type { Workspace } from "../embedded-runner.ts";
import type { PreparedJob } from "../plan/prepare-job.ts";
import type { Split } from "../plan/splits.ts";
import { memorySetting, supervise } from "../process/supervise.ts";
import type { JobPlan, TaskWork } from "../task/protocol.ts";
import type { FoundGroup, Probe, TaskTrace } from "./probe.ts";

const REPLAY_ID = "job_replay_0001";
const MAX_LOG = 64 * 1024;

export interface ReplayMap {
  readonly index: number;
  readonly slices: Split;
  readonly window?: Probe["window"];
}

export interface Replayed extends Trace {
  readonly found?: FoundGroup;
}

export interface ReplayLimits {
  readonly seconds: number;
  /** Aborted when nobody waits for the answer any more. */
  readonly signal: AbortSignal;
}

/** Runs chosen tasks of a job, one after another, with no retries, events or output. */
export class Replayer {
  readonly #job: PreparedJob;
  readonly #workspace: Workspace;
  readonly #limits: ReplayLimits;
  readonly #plan: JobPlan;
  #attempts = 0;
  #millisLeft: number;

  constructor(job: PreparedJob, workspace: Workspace, limits: ReplayLimits) {
    this.#job = job;
    this.#workspace = workspace;
    this.#limits = limits;
    this.#millisLeft = limits.seconds * 1000;
    job.conf.set("mapreduce.job.id", REPLAY_ID);
    this.#plan = {
      ...job.plan,
      conf: job.conf.entries,
      target: { kind: "local", folder: job.plan.scratchFolder },
    };
  }

  /** `partition` is the only one to reduce. */
  async run(maps: readonly ReplayMap[], probe: Probe, partition?: number): Promise<Replayed> {
    const reducers = this.#job.conf.number("mapreduce.job.reduces");
    const state: RunState = { log: "", runs: [] };
    const mapped: [number, TaskTrace][] = [];
    for (const { index, slices, window } of maps) {
      const trace = await this.#attempt(
        index,
        { type: "MAP", slices },
        { ...probe, window },
        state,
      );
      if (trace) mapped.push([index, trace]);
    }
    const used = [...new Set(mapped.flatMap(([, trace]) => trace.partitions))].sort(
      (a, b) => a - b,
    );
    const isFew = reducers <= MAX_REPLAYED_REDUCERS && probe.group === undefined;
    const chosen = isFew ? Array.from({ length: reducers }, (_, index) => index) : used;
    const reduced: [number, TaskTrace][] = [];
    let isSearching = probe.row !== undefined;
    for (const index of partition !== undefined && partition < reducers ? [partition] : chosen) {
      if (reduced.length >= MAX_REPLAYED_REDUCERS && !isSearching) break;
      const trace = await this.#attempt(
        index,
        { type: "REDUCE", runs: state.runs, maps: maps.length },
        probe,
        state,
      );
      if (trace) reduced.push([index, trace]);
      if (trace?.found) isSearching = false;
    }

    const traces = [...mapped, ...reduced].map(([, trace]) => trace);
    const finds = traces.flatMap(({ found }) => found ?? []);
    return {
      reducers,
      hasCombiner: reducers > 0 && traces.some(({ hasCombiner }) => hasCombiner),
      maps: mapped.map(([index, { records, writes, groups }]) => ({
        index,
        records,
        writes,
        handedOn: groups,
      })),
      groups: joined(reduced.map(([, trace]) => trace.groups)),
      partitions: reduced.map(([index, trace]) => ({
        partition: index,
        groups: trace.groups.total,
      })),
      lines: joined(traces.map(({ lines }) => lines)),
      log: state.log.slice(0, MAX_LOG),
      failure: state.failure,
      found: finds.find(({ isExact }) => isExact) ?? finds[0],
    };
  }

  /** Does nothing once an attempt has failed. */
  async #attempt(
    index: number,
    work: TaskWork,
    probe: Probe,
    state: RunState,
  ): Promise<TaskTrace | undefined> {
    if (state.failure) return undefined;
    const { machine, share } = this.#workspace;
    const { conf } = this.#job;
    const { signal, seconds } = this.#limits;
    const taskId = taskIdOf(REPLAY_ID, work.type, index);
    const order = { taskId, attemptId: attemptIdOf(taskId, this.#attempts++), index, work, probe };
    let log = "";
    const result = await machine.slots.use(share, signal, async () => {
      const task = machine.pool.take(share, conf.number(memorySetting(work.type)));
      const message = `The job was stopped after ${seconds} s on this part of its input. Look for an endless loop.`;
      const startedAt = performance.now();
      const timer = setTimeout(
        () => task.stop({ message, isCertain: true }),
        Math.max(0, this.#millisLeft),
      );
      const outcome = await supervise(task, order, {
        plan: this.#plan,
        conf,
        signal,
        onProgress: () => {},
        onLogs: ({ stdout, stderr }) => (log = stdout + stderr),
      });
      clearTimeout(timer);
      this.#millisLeft -= performance.now() - startedAt;
      machine.pool.giveBack(task);
      return outcome;
    });
    if (state.log.length < MAX_LOG) state.log += log;
    if (result.failure) state.failure = this.#job.diagnose(result.failure);
    else state.runs.push(...result.output.runs);
    return result.snapshot?.trace;
  }
}

interface RunState {
  log: string;
  readonly runs: string[];
  failure?: Diagnostic;
}

function joined<Item>(excerpts: readonly Excerpt<Item>[]): Excerpt<Item> {
  return {
    items: excerpts.flatMap(({ items }) => items),
    total: excerpts.reduce((sum, { total }) => sum + total, 0),
  };
}
