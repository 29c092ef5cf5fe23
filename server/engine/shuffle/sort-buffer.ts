import { ByteReader } from "../records/byte-reader.ts";
import type { KeyCodec } from "../records/key-codec.ts";
import { BlockBuilder } from "./block-builder.ts";
import { KEY, KeyTable, LENGTH, PARTITION } from "./key-table.ts";
import { BATCH, prefetch } from "./prefetch.ts";
import { EntrySorter } from "./sort-entries.ts";
import type { ValueStore } from "./value-store.ts";

/** In place of a partition: hash the key, which is then done once for each distinct one. */
export const BY_HASH = -1;
/** A record this large is not left waiting for a full batch, which could overshoot the limit. */
const LARGE_RECORD_BYTES = 16 * 1024;

/** A map's records in memory, given back as sorted blocks. */
export class SortBuffer {
  /** Of all that was added since the last `clear`. */
  records = 0;
  hadoopBytes = 0;

  readonly #keyCodec: KeyCodec;
  readonly #table: KeyTable;
  readonly #sorter: EntrySorter;
  readonly #values: ValueStore;
  readonly #limit: number;
  readonly #block = new BlockBuilder();
  #sorted: Int32Array = new Int32Array(0);
  #drained = 0;

  constructor(keyCodec: KeyCodec, storeFor: (table: KeyTable) => ValueStore, limit: number) {
    this.#keyCodec = keyCodec;
    this.#table = new KeyTable(keyCodec);
    this.#sorter = new EntrySorter(this.#table);
    this.#values = storeFor(this.#table);
    this.#limit = limit;
  }

  /** Tells whether the buffer is now full. A record that does not fit its types leaves no trace. */
  add(key: unknown, value: unknown, partition: number): boolean {
    const table = this.#table;
    const size = table.stage(key) + this.#values.stage(table.staged, value);
    table.commit(partition);
    this.records += 1;
    this.hadoopBytes += size;
    if (table.staged < BATCH && size < LARGE_RECORD_BYTES) return false;
    this.#values.attach(table.intern());
    return table.bytesUsed + this.#values.bytesUsed >= this.#limit;
  }

  /** Readies `blocks`, and gives the number of records that they will hold. */
  sort(partitions: number): number {
    const table = this.#table;
    this.#values.attach(table.intern());
    this.#sorted = table.allEntries();
    this.#drained = 0;
    this.#hashPartitions(partitions);
    this.#sorter.sort(this.#sorted);
    return this.#values.arrange(this.#sorted);
  }

  /** Partitions must be read in order, each to its end. A block is valid until the next. */
  *blocks(partition: number): Generator<Buffer, void> {
    while (this.#fillBlock(partition)) yield this.#block.take();
  }

  clear(): void {
    this.#table.clear();
    this.#values.clear();
    this.records = 0;
    this.hadoopBytes = 0;
  }

  #hashPartitions(partitions: number): void {
    const { words, arena } = this.#table;
    const keys = new ByteReader().reset(arena.bytes);
    const entries = this.#sorted;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (words[entry + PARTITION] !== BY_HASH) continue;
      keys.position = (entry + KEY) * 4;
      const hash = this.#keyCodec.hash(keys, keys.position + words[entry + LENGTH]);
      words[entry + PARTITION] = (hash & 0x7fffffff) % partitions;
    }
  }

  #fillBlock(partition: number): boolean {
    const { words, arena } = this.#table;
    const block = this.#block;
    const sorted = this.#sorted;
    while (this.#drained < sorted.length && !block.isFull) {
      if (this.#drained % BATCH === 0) prefetch(words, sorted, this.#drained);
      const entry = sorted[this.#drained];
      if (words[entry + PARTITION] !== partition) break;
      const keyStart = (entry + KEY) * 4;
      block.startFragment(arena.view, keyStart, keyStart + words[entry + LENGTH]);
      if (this.#values.drain(entry, block)) this.#drained += 1;
      block.endFragment();
    }
    return block.out.length > 0;
  }
}
