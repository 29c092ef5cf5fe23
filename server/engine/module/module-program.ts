import { HowdahError } from "../../../shared/errors.ts";
import {
  stockReducer,
  type Fold,
  type StockReducer,
} from "../../../shared/job-api/stock-reducers.ts";
import type {
  MapContext,
  ReduceContext,
  TaskContext,
  UntypedJob,
} from "../../../shared/job-api/types.ts";
import type { Groups } from "../shuffle/groups.ts";
import type { Attempt } from "../task/attempt.ts";
import { excerpt, located } from "../task/failure.ts";
import { placeOf, type RecordInput, type RecordBatch } from "../task/map-input.ts";
import type { Combining, Emitter, Program } from "../task/program.ts";
import type { OutputShape } from "../task/task-output.ts";
import { taskContext } from "./context.ts";
import { LooseEnds } from "./loose-ends.ts";

type AnyMapContext = MapContext<unknown, unknown>;

/** Runs the functions of a `defineJob` file. */
export class ModuleProgram implements Program {
  readonly shape: Program["shape"];
  readonly output: OutputShape;
  readonly partitioner: Program["partitioner"];
  readonly combining: Combining | undefined;

  readonly #attempt: Attempt;
  readonly #job: UntypedJob;
  readonly #context: TaskContext;
  #batch: RecordBatch | undefined;
  #index = 0;

  constructor(attempt: Attempt, job: UntypedJob) {
    this.#attempt = attempt;
    this.#job = job;
    this.#context = taskContext(attempt);
    this.shape = job;
    this.partitioner = job.partition?.bind(job);
    this.combining = this.#combining();
    // Where no function of the job's own changes the types, the output has the map's.
    const keepsTypes = attempt.order.work.type === "MAP" || !job.reduce || !!foldOf(job, "reduce");
    this.output = {
      types: {
        key: job.outputKey ?? (keepsTypes ? job.key : undefined),
        value: job.outputValue ?? (keepsTypes ? job.value : undefined),
      },
      fallback: job,
      hasTaskLetter: true,
    };
  }

  async map(input: RecordInput, emitter: Emitter): Promise<void> {
    const offset = (): number => this.#batch?.offsetOf(this.#index) ?? 0;
    const ctx = new MapTaskContext({ ...this.#context, ...emitter }, input, offset);
    await this.#job.setupMap?.(ctx);
    const looseEnds = new LooseEnds(this.#attempt);
    for await (const batch of input) this.#mapBatch(batch, input, ctx);
    await this.#job.cleanupMap?.(ctx);
    await looseEnds.settle();
  }

  async reduce(groups: Groups, emitter: Emitter): Promise<void> {
    const job = this.#job;
    const ctx: ReduceContext = { ...this.#context, ...emitter };
    const fold = foldOf(job, "reduce");
    await job.setupReduce?.(ctx);
    const looseEnds = new LooseEnds(this.#attempt);
    if (fold) this.#reduceGroups(groups, stockReducer(fold) as Reduce, ctx);
    else if (job.reduce) this.#reduceGroups(groups, job.reduce.bind(job), ctx);
    else writeEveryRecord(groups, emitter);
    await job.cleanupReduce?.(ctx);
    await looseEnds.settle();
  }

  #mapBatch(batch: RecordBatch, input: RecordInput, ctx: AnyMapContext): void {
    const job = this.#job;
    const { records } = batch;
    this.#batch = batch;
    try {
      for (let index = 0; index < records.length; index++) {
        this.#index = index;
        input.records += 1;
        refuseUnfinished("map", job.map(records[index], ctx));
        this.#attempt.tick();
      }
    } catch (error) {
      throw located(error, { record: placeOf(batch, this.#index) });
    }
  }

  #reduceGroups(groups: Groups, reduce: Reduce, ctx: ReduceContext): void {
    const attempt = this.#attempt;
    while (groups.nextGroup()) {
      const key = groups.key();
      try {
        refuseUnfinished("reduce", reduce(key, groups.values(attempt), ctx));
      } catch (error) {
        throw located(error, { key: excerpt(key) });
      }
      attempt.tick();
    }
  }

  #combining(): Combining | undefined {
    const job = this.#job;
    const fold = foldOf(job, "combine");
    if (fold) return { kind: "fold", fold };
    if (!job.combine) return undefined;
    return {
      kind: "function",
      combine: (write) => {
        const ctx = { ...this.#context, write };
        return (key, values) => refuseUnfinished("combine", job.combine!(key, values, ctx));
      },
    };
  }
}

type Reduce = NonNullable<UntypedJob["reduce"]>;

function foldOf(job: UntypedJob, stage: "combine" | "reduce"): Fold | undefined {
  const fold = (job[stage] as Partial<StockReducer> | undefined)?.fold;
  // Doubles round as they go, where whole numbers would turn into bigints.
  return fold && job.value === "double"
    ? (total, value): number => Number(fold(total, value))
    : fold;
}

function writeEveryRecord(groups: Groups, { write }: Emitter): void {
  while (groups.nextGroup()) while (groups.hasValue()) write(groups.key(), groups.value());
}

/** What such a function wrote later would be lost, or land under another key. */
function refuseUnfinished(name: string, result: unknown): void {
  if (result === undefined || !(result instanceof Promise)) return;
  throw new HowdahError(
    "invalidJob",
    `${name} returned a promise, but must finish before it returns. Await in a setup hook instead.`,
  );
}

/** A class, because V8 does not inline through an object literal that has getters. */
class MapTaskContext implements AnyMapContext {
  declare readonly conf: TaskContext["conf"];
  declare readonly counter: TaskContext["counter"];
  declare readonly readFile: TaskContext["readFile"];
  declare readonly status: TaskContext["status"];
  declare readonly write: Emitter["write"];
  declare readonly writeTo: Emitter["writeTo"];
  readonly #input: RecordInput;
  readonly #offset: () => number;

  constructor(functions: TaskContext & Emitter, input: RecordInput, offset: () => number) {
    Object.assign(this, functions);
    this.#input = input;
    this.#offset = offset;
  }

  get offset(): number {
    return this.#offset();
  }

  get inputFile(): string {
    return this.#input.file;
  }
}
