import { FILE_SYSTEM_GROUP, TASK_GROUP } from "../../../shared/counters.ts";
import type { Phase } from "../../../shared/job-events.ts";
import { JobConf } from "../conf/job-conf.ts";
import type { TaskTrace } from "../replay/probe.ts";
import type { HotKeys } from "../shuffle/hot-keys.ts";
import { failureOf, shortened } from "./failure.ts";
import { Meter } from "./meter.ts";
import type { AttemptOrder, JobPlan, Notice, Reply, Snapshot } from "./protocol.ts";
import { resourceGauge } from "./resources.ts";

const REPORT_MILLIS = 100;
/** The most ticks between looks at the clock. */
const MAX_STRIDE = 128;
const MAX_STATUS = 1024;
const FILE_SYSTEM_COUNTERS = [
  "BYTES_READ",
  "BYTES_WRITTEN",
  "READ_OPS",
  "LARGE_READ_OPS",
  "WRITE_OPS",
] as const;

export type Send = (message: Notice | Reply) => void;

/** One attempt at a task, inside its process: what it was told, and how far it has come. */
export class Attempt {
  readonly plan: JobPlan;
  readonly order: AttemptOrder;
  readonly conf: JobConf;
  readonly meter: Meter;
  readonly send: Send;
  /** From 0 to 1. */
  progress: () => number = () => 0;

  hotKeys: HotKeys | undefined;
  spills: number | undefined;
  /** Only in a replay. */
  trace: TaskTrace | undefined;

  #phase: Phase;
  readonly #phaseEnds: Partial<Record<Phase, number>> = {};
  #status: string | undefined;
  #stride = 1;
  #ticksLeft = 1;
  #lookedAt = performance.now();
  #reportedAt = this.#lookedAt;

  constructor(plan: JobPlan, order: AttemptOrder, send: Send) {
    const { type } = order.work;
    this.plan = plan;
    this.order = order;
    this.send = send;
    this.#phase = type === "MAP" ? "MAP" : "SHUFFLE";
    this.conf = new JobConf(plan.conf);
    this.conf.set("mapreduce.task.id", order.taskId);
    this.conf.set("mapreduce.task.attempt.id", order.attemptId);
    this.conf.set("mapreduce.task.ismap", type === "MAP");
    this.conf.set("mapreduce.task.partition", order.index);
    this.meter = new Meter(this.conf.number("mapreduce.job.counters.max"));
    this.meter.watch(TASK_GROUP, resourceGauge(type));
    for (const name of FILE_SYSTEM_COUNTERS) {
      this.countIo("FILE", name, 0);
      this.countIo(plan.scheme, name, 0);
    }
  }

  countIo(scheme: string, name: (typeof FILE_SYSTEM_COUNTERS)[number], amount: number): void {
    this.meter.add(FILE_SYSTEM_GROUP, `${scheme}_${name}`, amount);
  }

  /** Says that the task is moving. Timers cannot fire in its loops, so reports start here. */
  tick(): void {
    if (--this.#ticksLeft === 0) this.#lookAtClock();
  }

  /** A tick for what happens seldom. */
  beat(): void {
    this.#lookAtClock();
  }

  setStatus(text: string): void {
    this.#status = shortened(text, MAX_STATUS);
    this.beat();
  }

  /** Ends the current phase, and starts the next, if there is one. */
  endPhase(next: Phase = this.#phase): void {
    this.#phaseEnds[this.#phase] = Date.now();
    this.#phase = next;
  }

  snapshot(): Snapshot {
    return {
      progress: this.progress(),
      phase: this.#phase,
      phaseEnds: this.#phaseEnds,
      status: this.#status,
      counters: this.meter.read(),
      hotKeys: this.hotKeys?.largest,
      spills: this.spills,
      trace: this.trace,
    };
  }

  /** The runner ends the process on the first of these. */
  fail(error: unknown): void {
    this.send({ type: "failed", snapshot: this.snapshot(), failure: failureOf(error) });
  }

  /** For engine work inside a call from the job, whose try/catch must not hide lost records. */
  vital<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  #lookAtClock(): void {
    const now = performance.now();
    this.#stride = now - this.#lookedAt < 1 ? Math.min(this.#stride * 2, MAX_STRIDE) : 1;
    this.#ticksLeft = this.#stride;
    this.#lookedAt = now;
    if (now - this.#reportedAt < REPORT_MILLIS) return;
    this.#reportedAt = now;
    this.send({ type: "progress", snapshot: this.snapshot() });
  }
}
