import { ByteWriter } from "../records/byte-writer.ts";
import type { ValueCodec } from "../records/value-codec.ts";
import type { BlockBuilder } from "./block-builder.ts";
import { BATCH, type KeyTable } from "./key-table.ts";
import type { ValueStore } from "./value-store.ts";

// Each value has a 32-bit handle. It is the position of `| length | bytes |` in the log; or, with
// its sign bit set, the value itself, so that counts and nulls are never looked up:
//
//   | 1 | length (7 bits) | up to three bytes |
const LENGTH_BYTES = 4;
const INLINE = 1 << 31;
const MAX_INLINE = 3;
/** The most bytes of values that are copied before the fragment is looked at again. */
const LONGEST_STRETCH = 4096;

/** Keeps every value, in the order written. An entry's payload counts its values. */
export class ValueLog implements ValueStore {
  readonly #table: KeyTable;
  readonly #codec: ValueCodec;
  readonly #log = new ByteWriter();
  /** A write that fails halfway leaves the log longer than this. */
  #logLength = 0;
  #count = 0;
  /** Pairs of entry and handle. */
  #records: Int32Array = new Int32Array(BATCH * 4);
  /** The handles, in the order of their keys, and one spare place. */
  #sorted: Int32Array = new Int32Array(0);
  #drained = 0;

  constructor(table: KeyTable, codec: ValueCodec) {
    this.#table = table;
    this.#codec = codec;
  }

  get bytesUsed(): number {
    return this.#logLength + this.#count * 12;
  }

  stage(index: number, value: unknown): number {
    const log = this.#log;
    const start = this.#logLength;
    log.length = start + LENGTH_BYTES;
    log.reserve(0);
    const size = this.#codec.write(log, value);
    const length = log.length - start - LENGTH_BYTES;
    let handle = start;
    if (length <= MAX_INLINE) {
      handle = INLINE | (length << 24) | (log.view.getInt32(start + LENGTH_BYTES, true) & 0xffffff);
    } else {
      log.view.setInt32(start, length, true);
      this.#logLength = log.length;
    }
    this.#records[(this.#count + index) * 2 + 1] = handle;
    return size;
  }

  attach(count: number): void {
    const { words, entries } = this.#table;
    const records = this.#records;
    for (let index = 0, at = this.#count * 2; index < count; index++, at += 2) {
      records[at] = entries[index];
      words[entries[index]] += 1;
    }
    this.#count += count;
    if ((this.#count + BATCH) * 2 > records.length) {
      this.#records = new Int32Array(records.length * 2);
      this.#records.set(records);
    }
  }

  /** A counting sort, which leaves each payload at the end of its entry's stretch of handles. */
  arrange(sortedEntries: Int32Array): number {
    const { words } = this.#table;
    let start = 0;
    for (let rank = 0; rank < sortedEntries.length; rank++) {
      const count = words[sortedEntries[rank]];
      words[sortedEntries[rank]] = start;
      start += count;
    }
    const records = this.#records;
    if (this.#sorted.length <= this.#count) this.#sorted = new Int32Array(records.length / 2);
    const sorted = this.#sorted;
    for (let at = 0, end = this.#count * 2; at < end; at += 2) {
      sorted[words[records[at]]++] = records[at + 1];
    }
    this.#drained = 0;
    return this.#count;
  }

  drain(entry: number, block: BlockBuilder): boolean {
    const end = this.#table.words[entry];
    while (this.#drained < end && !block.isFragmentFull) {
      const from = this.#drained;
      if (from % BATCH === 0) this.#prefetch(from);
      this.#drained = this.#copy(from, Math.min(end, from - (from % BATCH) + BATCH), block.out);
      block.countValues(this.#drained - from);
    }
    return this.#drained === end;
  }

  clear(): void {
    this.#logLength = 0;
    this.#count = 0;
  }

  /** Gives how far it came. */
  #copy(from: number, to: number, out: ByteWriter): number {
    const sorted = this.#sorted;
    const { view } = this.#log;
    const limit = out.length + LONGEST_STRETCH;
    let next = from;
    for (; next < to && out.length < limit; next++) {
      const handle = sorted[next];
      if (handle < 0) {
        out.reserve(MAX_INLINE);
        out.view.setInt32(out.length, handle, true);
        out.length += (handle >> 24) & MAX_INLINE;
      } else {
        const start = handle + LENGTH_BYTES;
        out.copy(view, start, start + view.getInt32(handle, true));
      }
    }
    return next;
  }

  /** Values lie scattered. A loop with nothing else in it lets the cache misses overlap. */
  #prefetch(from: number): void {
    if (this.#logLength === 0) return;
    const sorted = this.#sorted;
    const { bytes } = this.#log;
    const mask = bytes.length - 1;
    let touched = 0;
    for (let at = from, end = Math.min(from + BATCH, this.#count); at < end; at++) {
      touched ^= bytes[sorted[at] & mask] ^ bytes[(sorted[at] + 64) & mask];
    }
    sorted[this.#count] = touched;
  }
}
