import { ByteWriter } from "../records/byte-writer.ts";
import type { ValueCodec } from "../records/value-codec.ts";
import type { BlockBuilder } from "./block-builder.ts";
import { BATCH, type KeyTable } from "./key-table.ts";
import type { ValueStore } from "./value-store.ts";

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
    const starts = this.#starts;
    let next = this.#drained;
    while (next < end && !block.isFragmentFull) {
      const record = this.#order[next++];
      block.out.copy(view, starts[record], starts[record + 1]);
      block.countValues(1);
    }
    this.#drained = next;
    return next === end;
  }

  clear(): void {
    this.#values.length = 0;
    this.#count = 0;
  }
}

function doubled(array: Int32Array): Int32Array {
  const grown = new Int32Array(array.length * 2);
  grown.set(array);
  return grown;
}
