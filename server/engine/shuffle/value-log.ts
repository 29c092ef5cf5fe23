import { ByteWriter } from "../records/byte-writer.ts";
import type { ValueCodec } from "../records/value-codec.ts";
import type { BlockBuilder } from "./block-builder.ts";
import { BATCH, type KeyTable } from "./key-table.ts";
import type { ValueStore } from "./value-store.ts";

/** The most bytes of values that are copied before the fragment is looked at again. */
const LONGEST_STRETCH = 4096;

/** Keeps every value, in the order written. An entry's payload counts its values. */
export class ValueLog implements ValueStore {
  readonly #table: KeyTable;
  readonly #codec: ValueCodec;
  readonly #values = new ByteWriter();
  #count = 0;
  #entryOf: Int32Array = new Int32Array(BATCH * 2);
  /** Value `n` lies from `starts[n]` to `starts[n + 1]`. */
  #starts: Int32Array = new Int32Array(BATCH * 2);
  #order: Int32Array = new Int32Array(0);
  #drained = 0;
  /** The start and end of each of the next values to drain. */
  readonly #spans = new Int32Array(BATCH * 2 + 1);

  constructor(table: KeyTable, codec: ValueCodec) {
    this.#table = table;
    this.#codec = codec;
  }

  get bytesUsed(): number {
    return this.#values.length + this.#count * 12;
  }

  stage(index: number, value: unknown): number {
    const values = this.#values;
    const record = this.#count + index;
    // An earlier write may have failed halfway.
    values.length = this.#starts[record];
    const size = this.#codec.write(values, value);
    this.#starts[record + 1] = values.length;
    return size;
  }

  attach(count: number): void {
    const { words, entries } = this.#table;
    const entryOf = this.#entryOf;
    for (let index = 0; index < count; index++) {
      entryOf[this.#count + index] = entries[index];
      words[entries[index]] += 1;
    }
    this.#count += count;
    if (this.#count + BATCH >= entryOf.length) {
      this.#entryOf = doubled(entryOf);
      this.#starts = doubled(this.#starts);
    }
  }

  /** A counting sort, which leaves each payload at the end of its entry's stretch of the order. */
  arrange(sortedEntries: Int32Array): number {
    const { words } = this.#table;
    let start = 0;
    for (let rank = 0; rank < sortedEntries.length; rank++) {
      const count = words[sortedEntries[rank]];
      words[sortedEntries[rank]] = start;
      start += count;
    }
    if (this.#order.length < this.#count) this.#order = new Int32Array(this.#entryOf.length);
    const order = this.#order;
    const entryOf = this.#entryOf;
    for (let record = 0; record < this.#count; record++) order[words[entryOf[record]]++] = record;
    this.#drained = 0;
    return this.#count;
  }

  drain(entry: number, block: BlockBuilder): boolean {
    const end = this.#table.words[entry];
    const { view } = this.#values;
    const { out } = block;
    const spans = this.#spans;
    let next = this.#drained;
    while (next < end && !block.isFragmentFull) {
      const first = next % BATCH;
      if (first === 0) this.#prefetch(next);
      const last = Math.min(BATCH, first + end - next);
      const limit = out.length + LONGEST_STRETCH;
      let at = first;
      for (; at < last && out.length < limit; at++)
        out.copy(view, spans[at * 2], spans[at * 2 + 1]);
      block.countValues(at - first);
      next += at - first;
    }
    this.#drained = next;
    return next === end;
  }

  clear(): void {
    this.#values.length = 0;
    this.#count = 0;
  }

  /** Values lie scattered. Loops with nothing else in them let the cache misses overlap. */
  #prefetch(from: number): void {
    const count = Math.min(BATCH, this.#count - from);
    const order = this.#order;
    const starts = this.#starts;
    const spans = this.#spans;
    for (let index = 0; index < count; index++) {
      spans[index * 2] = starts[order[from + index]];
      spans[index * 2 + 1] = starts[order[from + index] + 1];
    }
    const { bytes } = this.#values;
    let touched = 0;
    for (let index = 0; index < count * 2; index++)
      touched ^= bytes[spans[index] & (bytes.length - 1)];
    spans[BATCH * 2] = touched;
  }
}

function doubled(array: Int32Array): Int32Array {
  const grown = new Int32Array(array.length * 2);
  grown.set(array);
  return grown;
}
