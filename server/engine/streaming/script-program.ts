import type { StreamingProgram } from "../../../shared/job-request.ts";
import type { Field } from "../records/fields.ts";
import type { Write } from "../shuffle/combiner.ts";
import type { Groups } from "../shuffle/groups.ts";
import type { Attempt } from "../task/attempt.ts";
import type { RecordInput } from "../task/map-input.ts";
import type { Emitter, Program } from "../task/program.ts";
import { aggregate } from "./aggregate.ts";
import { hashBytes, toByteString } from "./byte-strings.ts";
import { mapFeeds, reduceFeeds, type FieldPair } from "./feeds.ts";
import { keyOrderOf, partitionHashOf, type KeyOrder } from "./key-fields.ts";
import { pipeThrough } from "./script.ts";
import { commandOf, isAggregate } from "./stages.ts";

/** Runs the scripts of a Hadoop Streaming job. */
export class ScriptProgram implements Program {
  readonly shape: Program["shape"];
  readonly output: Program["output"];
  readonly partitioner: Program["partitioner"];
  readonly combining: Program["combining"];

  readonly #attempt: Attempt;
  readonly #program: StreamingProgram;
  /** With one, a key is sorted as a tuple: its ranks, then itself. */
  readonly #keyOrder: KeyOrder | undefined;

  constructor(attempt: Attempt, program: StreamingProgram) {
    const { conf, plan, order } = attempt;
    this.#attempt = attempt;
    this.#program = program;
    // With no mapper, a line's key is its offset.
    const key: Field =
      commandOf(program, "mapper") === undefined && plan.records === "text" ? "long" : "bytes";
    const sorts = key === "bytes" && conf.number("mapreduce.job.reduces") > 0;
    this.#keyOrder = sorts ? keyOrderOf(conf) : undefined;
    const orders = this.#keyOrder?.orders;
    this.shape = orders
      ? {
          key: [...orders.map(() => key), key],
          order: [...orders, "asc"],
          groupBy: orders.length,
          sortOnlyParts: orders.length,
          value: "bytes",
        }
      : { key, value: "bytes" };

    const keepsKeys = order.work.type === "MAP" || !this.#has("reducer");
    const types = { key: keepsKeys ? key : "bytes", value: "bytes" } as const;
    this.output = { types, fallback: types, hasTaskLetter: false };

    const hash = partitionHashOf(conf) ?? (orders && ((bytes: string) => hashBytes(bytes, 1)));
    this.partitioner =
      hash &&
      ((sorted, _value, reducers) => (hash(String(this.#plain(sorted))) & 0x7fffffff) % reducers);
    this.combining = this.#has("combiner")
      ? {
          kind: "stage",
          combine: (groups, write) => this.#reduceWith("combiner", groups, this.#sorting(write)),
        }
      : undefined;
  }

  async map(input: RecordInput, emitter: Emitter): Promise<void> {
    const write = this.#sorting(emitter.write);
    const command = commandOf(this.#program, "mapper");
    if (command !== undefined) {
      const spec = { stage: "mapper", command, env: this.#program.env } as const;
      return pipeThrough(
        this.#attempt,
        spec,
        mapFeeds(this.#attempt, input),
        this.#lineSplitter("map", write),
      );
    }
    for await (const batch of input) {
      batch.records.forEach((record, index) => {
        if (typeof record === "string") return write(batch.offsetOf(index), toByteString(record));
        const [key, value] = record as FieldPair;
        write(toByteString(key), toByteString(value));
      });
      input.records += batch.records.length;
    }
  }

  async reduce(groups: Groups, { write }: Emitter): Promise<void> {
    if (this.#has("reducer")) return this.#reduceWith("reducer", groups, write);
    while (groups.nextGroup())
      while (groups.hasValue()) write(this.#plain(groups.key()), groups.value());
  }

  #has(stage: "combiner" | "reducer"): boolean {
    return isAggregate(this.#program) || commandOf(this.#program, stage) !== undefined;
  }

  async #reduceWith(stage: "combiner" | "reducer", groups: Groups, write: Write): Promise<void> {
    const command = commandOf(this.#program, stage);
    const keyOf = (): string => String(this.#plain(groups.key()));
    if (command === undefined) return aggregate(groups, keyOf, write, stage === "reducer");
    // Hadoop runs a reducer that has no input, but throws away what it prints.
    const splitLine = this.#lineSplitter("reduce", write);
    const output = (line: string): void => (groups.groups > 0 ? splitLine(line) : undefined);
    const spec = { stage, command, env: this.#program.env };
    const separator = toByteString(this.#attempt.conf.text("stream.reduce.input.field.separator"));
    const feeds = reduceFeeds({ groups, separator, keyOf, keysVary: this.#keyOrder !== undefined });
    await pipeThrough(this.#attempt, spec, feeds, output);
  }

  /** A line with too few separators is all key, with an empty value. */
  #lineSplitter(side: "map" | "reduce", write: Write): (line: string) => void {
    const { conf } = this.#attempt;
    const separator = toByteString(conf.text(`stream.${side}.output.field.separator`));
    const keyFields = conf.number(`stream.num.${side}.output.key.fields`);
    return (line) => {
      let at = line.indexOf(separator);
      for (let field = 1; field < keyFields && at >= 0; field++)
        at = line.indexOf(separator, at + separator.length);
      if (at < 0) write(line, "");
      else write(line.slice(0, at), line.slice(at + separator.length));
    };
  }

  #sorting(write: Write): Write {
    const keyOrder = this.#keyOrder;
    return keyOrder
      ? (key, value) => write([...keyOrder.ranksOf(key as string), key], value)
      : write;
  }

  #plain(sorted: unknown): unknown {
    return this.#keyOrder ? (sorted as unknown[]).at(-1) : sorted;
  }
}
