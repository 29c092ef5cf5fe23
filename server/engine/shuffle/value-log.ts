import { ByteWriter } from "../records/byte-writer.ts";
import type { ValueCodec } from "../records/value-codec.ts";
import type { BlockBuilder } from "./block-builder.ts";
import type { KeyTable } from "./key-table.ts";
import { BATCH, prefetch } from "./prefetch.ts";
import type { ValueStore } from "./value-store.ts";

// Each value has a 32-bit handle. It is the position of `| length | bytes |` in the log; or, with
// its sign bit set, the value itself, so that counts and nulls are never looked up:
//
//   | 1 | length (7 bits) | up to three bytes |
const LENGTH_BYTES = 4;
const INLINE = 1 << 31;
const MAX_INLINE = 3;
// An entry's payload counts its values. While they are all one inline handle, it holds that too,
// and nothing else is kept of them. Once they differ, it holds MIXED and they are all listed.
const COUNT = 0;
const SHARED = 1;
const MIXED = 0;
const NO_VALUE = Symbol("none");
/** The most bytes of values that are copied before the fragment is looked at again. */
const LONGEST_STRETCH = 4096;

/** Keeps every value, in the order written. */
export class ValueLog implements ValueStore {
  readonly #table: KeyTable;
  readonly #codec: ValueCodec;
  readonly #log = new ByteWriter();
  /** A write that fails halfway leaves the log longer than this. */
  #logLength = 0;
  #count = 0;
  readonly #staged = new Int32Array(BATCH);
  /** Most often the next value is the same again: a 1, or null. */
  #lastValue: unknown = NO_VALUE;
  #lastHandle = 0;
  #lastSize = 0;
  #listed = 0;
  /** Pairs of entry and handle. */
  #list: Int32Array = new Int32Array(BATCH * 4);
  /** The listed handles, in the order of their keys, and one spare place. */
  #sorted: Int32Array = new Int32Array(0);
  #drained = 0;

  constructor(table: KeyTable, codec: ValueCodec) {
    this.#table = table;
    this.#codec = codec;
  }

  /** As if all were listed, which one more batch could bring about. */
  get bytesUsed(): number {
    return this.#logLength + this.#count * 12;
  }

  stage(index: number, value: unknown): number {
    if (value !== this.#lastValue) this.#encode(value);
    this.#staged[index] = this.#lastHandle;
    return this.#lastSize;
  }

  attach(count: number): void {
    const { words, entries } = this.#table;
    const staged = this.#staged;
    this.#count += count;
    for (let index = 0; index < count; index++) {
      const entry = entries[index];
      const handle = staged[index];
      const earlier = words[entry + COUNT]++;
      if (earlier === 0 && handle < 0) words[entry + SHARED] = handle;
      const shared = words[entry + SHARED];
      if (shared !== MIXED) {
        if (shared === handle) continue;
        words[entry + SHARED] = MIXED;
        for (let left = earlier; left > 0; left--) this.#addToList(entry, shared);
      }
      this.#addToList(entry, handle);
    }
  }

  /** A counting sort, which leaves each mixed entry's count at the end of its stretch of handles. */
  arrange(sortedEntries: Int32Array): number {
    this.#drained = 0;
    if (this.#listed === 0) return this.#count;
    if (this.#sorted.length <= this.#listed) this.#sorted = new Int32Array(this.#list.length);
    this.#countsToStarts(sortedEntries);
    this.#distribute();
    return this.#count;
  }

  drain(entry: number, block: BlockBuilder): boolean {
    const { words } = this.#table;
    if (words[entry + SHARED] !== MIXED) return this.#drainShared(entry, block);
    const end = words[entry + COUNT];
    while (this.#drained < end && !block.isFragmentFull) {
      const from = this.#drained;
      if (from % BATCH === 0) this.#prefetch(from);
      this.#drained = this.#copy(from, Math.min(end, from - (from % BATCH) + BATCH), block.out);
      block.countValues(this.#drained - from);
    }
    return this.#drained === end;
  }

  clear(): void {
    this.#logLength = this.#count = this.#listed = 0;
  }

  #encode(value: unknown): void {
    const log = this.#log;
    const start = this.#logLength;
    log.length = start + LENGTH_BYTES;
    log.reserve(0);
    this.#lastSize = this.#codec.write(log, value);
    this.#lastValue = NO_VALUE;
    const length = log.length - start - LENGTH_BYTES;
    if (length <= MAX_INLINE) {
      const bytes = log.view.getInt32(start + LENGTH_BYTES, true) & ~(-1 << (length << 3));
      this.#lastHandle = INLINE | (length << 24) | bytes;
      // An object may change, and -0 passes for 0.
      if (value === null || (typeof value !== "object" && value !== 0)) this.#lastValue = value;
    } else {
      log.view.setInt32(start, length, true);
      this.#logLength = log.length;
      this.#lastHandle = start;
    }
  }

  #addToList(entry: number, handle: number): void {
    const at = this.#listed++ * 2;
    if (at === this.#list.length) {
      const longer = new Int32Array(at * 2);
      longer.set(this.#list);
      this.#list = longer;
    }
    this.#list[at] = entry;
    this.#list[at + 1] = handle;
  }

  #countsToStarts(sortedEntries: Int32Array): void {
    const { words } = this.#table;
    for (let rank = 0, start = 0; rank < sortedEntries.length; rank++) {
      if (rank % BATCH === 0) prefetch(words, sortedEntries, rank);
      const entry = sortedEntries[rank];
      if (words[entry + SHARED] !== MIXED) continue;
      const count = words[entry + COUNT];
      words[entry + COUNT] = start;
      start += count;
    }
  }

  #distribute(): void {
    const { words } = this.#table;
    const list = this.#list;
    const sorted = this.#sorted;
    for (let at = 0, end = this.#listed * 2; at < end; at += 2) {
      sorted[words[list[at] + COUNT]++] = list[at + 1];
    }
  }

  #drainShared(entry: number, block: BlockBuilder): boolean {
    const { words } = this.#table;
    const handle = words[entry + SHARED];
    while (words[entry + COUNT] > 0 && !block.isFragmentFull) {
      const count = Math.min(words[entry + COUNT], BATCH);
      writeInline(block.out, handle, count);
      block.countValues(count);
      words[entry + COUNT] -= count;
    }
    return words[entry + COUNT] === 0;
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
        writeInline(out, handle, 1);
      } else {
        const start = handle + LENGTH_BYTES;
        out.copy(view, start, start + view.getInt32(handle, true));
      }
    }
    return next;
  }

  /** Values lie scattered, and may each span two cache lines. */
  #prefetch(from: number): void {
    if (this.#logLength === 0) return;
    const sorted = this.#sorted;
    const { bytes } = this.#log;
    const mask = bytes.length - 1;
    let seen = 0;
    for (let at = from, end = Math.min(from + BATCH, this.#listed); at < end; at++) {
      seen ^= bytes[sorted[at] & mask] ^ bytes[(sorted[at] + 64) & mask];
    }
    sorted[this.#listed] = seen;
  }
}

function writeInline(out: ByteWriter, handle: number, times: number): void {
  const length = (handle >> 24) & MAX_INLINE;
  out.reserve(length * times);
  const { view, length: start } = out;
  const end = start + length * times;
  for (let at = start; at < end; at += length) view.setInt32(at, handle, true);
  out.length = end;
}
