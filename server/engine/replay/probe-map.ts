import type { Pair, TracedRecord } from "../../../shared/replay.ts";
import { ByteWriter } from "../records/byte-writer.ts";
import { display, keyDisplay } from "../records/display.ts";
import type { KeyCodec } from "../records/key-codec.ts";
import type { Write } from "../shuffle/combiner.ts";
import { MapInput, placeOf, type RecordBatch } from "../task/map-input.ts";
import { combineRuns, mapAndSort } from "../task/map-stage.ts";
import type { Emitter, Program } from "../task/program.ts";
import type { SplitSlice } from "../task/protocol.ts";
import type { Task } from "../task/task.ts";
import { keep, kept, type Kept, type Probe, type TaskTrace } from "./probe.ts";
import { varyCombiner } from "./vary-combiner.ts";
import { WatchedInput } from "./watched-input.ts";

const WRITES_IN_RECORD = 50;

type OpenRecord = TracedRecord & { readonly writes: Kept<Pair> };

/** A map attempt that notes what it reads and writes. */
export class MapProbe {
  readonly #task: Task;
  readonly #probe: Probe;
  readonly #trace: TaskTrace;
  readonly #input: WatchedInput;
  /** With a focus, a record is noted only once it has given something that is looked for. */
  readonly #hasFocus: boolean;
  #lastNoted = 0;

  constructor(task: Task, slices: readonly SplitSlice[], probe: Probe, trace: TaskTrace) {
    this.#task = task;
    this.#probe = probe;
    this.#trace = trace;
    this.#hasFocus = probe.group !== undefined || probe.row !== undefined;
    this.#input = new WatchedInput(new MapInput(task.attempt, slices), probe.window, (batch) =>
      this.#noteBatch(batch),
    );
  }

  /** Gives the names of the runs. */
  async run(): Promise<string[]> {
    const { attempt, program, emitter } = this.#task;
    const { combines } = this.#probe;
    if (attempt.conf.number("mapreduce.job.reduces") === 0) {
      await this.#map(emitter);
      return [];
    }
    const combining = varyCombiner(program.combining, combines);
    const varied: Program = {
      shape: program.shape,
      output: program.output,
      partitioner: program.partitioner,
      combining,
      map: (_input, sorting) => this.#map(sorting),
      reduce: (groups, output) => program.reduce(groups, output),
    };
    const task = { ...this.#task, program: varied };
    const runs = await mapAndSort(task, this.#input);
    return combining?.kind === "stage" && combines === 2
      ? combineRuns(task, combining, runs)
      : runs;
  }

  /** The record that map is working on, noted now if it has not been. */
  noteRecord(): OpenRecord | undefined {
    const { records } = this.#trace;
    const number = this.#input.records;
    const isKnown = this.#input.isInRecord && this.#task.attempt.plan.program.kind !== "streaming";
    if (!isKnown) return undefined;
    if (!this.#hasFocus) return records.items[number - 1] as OpenRecord | undefined;
    if (number !== this.#lastNoted) {
      keep(records, this.#probe.keep, () => ({ ...this.#input.current(), writes: kept<Pair>() }));
    }
    this.#lastNoted = number;
    return records.items[records.total - 1] as OpenRecord | undefined;
  }

  #noteBatch(batch: RecordBatch): void {
    if (this.#hasFocus) return;
    for (let index = 0; index < batch.records.length; index++) {
      keep(this.#trace.records, this.#probe.keep, () => ({
        ...placeOf(batch, index),
        writes: kept<Pair>(),
      }));
    }
  }

  async #map({ write, writeTo }: Emitter): Promise<void> {
    const { program, codecs, attempt } = this.#task;
    const { group, row, reverses, keep: limit } = this.#probe;
    const isWanted = group === undefined ? undefined : groupMatcher(codecs.key, group);
    const showKey = keyDisplay(program.shape);
    const showValue = display(program.shape.value, "value");
    const held: [unknown, unknown][] = [];
    const noteAndWrite: Write = (key, value) => {
      attempt.tick();
      if (isWanted && !isWanted(key)) return;
      if (reverses) held.push(structuredClone([key, value]));
      else write(key, value);
      if (row !== undefined) return;
      const pair = (): Pair => [showKey(key), showValue(value)];
      keep(this.#trace.writes, limit, pair);
      const record = this.noteRecord();
      if (record) keep(record.writes, WRITES_IN_RECORD, pair);
    };
    await program.map(this.#input, { write: noteAndWrite, writeTo });
    for (const [key, value] of held.reverse()) write(key, value);
  }
}

function groupMatcher(codec: KeyCodec, hex: string): (key: unknown) => boolean {
  const wanted = Buffer.from(hex, "hex");
  const out = new ByteWriter();
  return (key) => {
    out.length = 0;
    codec.write(out, key);
    if (codec.groupEnd ? out.length < wanted.length : out.length !== wanted.length) return false;
    for (let at = 0; at < wanted.length; at++) if (out.bytes[at] !== wanted[at]) return false;
    return true;
  };
}
