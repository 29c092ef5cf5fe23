import { placeOf, type RecordBatch, type RecordInput } from "../task/map-input.ts";
import type { Probe } from "./probe.ts";

/** A window on a map's input, which knows the record that map is working on. */
export class WatchedInput implements RecordInput {
  records = 0;

  readonly #input: RecordInput;
  readonly #window: NonNullable<Probe["window"]>;
  readonly #onBatch: (batch: RecordBatch) => void;
  #batch: RecordBatch | undefined;
  #recordsBeforeBatch = 0;

  constructor(input: RecordInput, window: Probe["window"], onBatch: (batch: RecordBatch) => void) {
    this.#input = input;
    this.#window = window ?? { offset: 0, skip: 0, take: Infinity };
    this.#onBatch = onBatch;
  }

  get file(): string {
    return this.#input.file;
  }

  /** False in a hook. */
  get isInRecord(): boolean {
    return this.#batch !== undefined;
  }

  current(): ReturnType<typeof placeOf> {
    return placeOf(this.#batch!, this.records - this.#recordsBeforeBatch - 1);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<RecordBatch> {
    let { skip, take } = this.#window;
    const { offset } = this.#window;
    for await (const whole of this.#input) {
      const { length } = whole.records;
      let start = 0;
      while (offset > 0 && start < length && whole.offsetOf(start) < offset) start++;
      const skipped = Math.min(skip, length - start);
      start += skipped;
      skip -= skipped;
      const records = whole.records.slice(start, start + take);
      take -= records.length;
      this.#batch = {
        file: whole.file,
        records,
        offsetOf: (index) => whole.offsetOf(start + index),
      };
      this.#recordsBeforeBatch = this.records;
      this.#onBatch(this.#batch);
      yield this.#batch;
      if (take === 0) break;
    }
    this.#batch = undefined;
  }
}
