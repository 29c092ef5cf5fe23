import type { Fold, Numeric } from "../../../shared/job-api/stock-reducers.ts";
import type { NumberValue } from "../records/value-codec.ts";
import type { BlockBuilder } from "./block-builder.ts";
import type { KeyTable } from "./key-table.ts";
import { BATCH } from "./prefetch.ts";
import type { ValueStore } from "./value-store.ts";

const BIGINT_TOTAL_BYTES = 64;

/** Stands in for a stock combiner. An entry's payload is the fold of its values so far. */
export class RunningTotals implements ValueStore {
  readonly #table: KeyTable;
  readonly #codec: NumberValue;
  readonly #fold: Fold;
  readonly #staged: Numeric[] = Array.from({ length: BATCH }, () => 0);
  /** Totals that a double cannot hold. Their payload is NaN. */
  readonly #bigTotals = new Map<number, bigint>();
  /** Entries only ever grow, so one past this is new. */
  #newestEntry = 0;

  constructor(table: KeyTable, codec: NumberValue, fold: Fold) {
    this.#table = table;
    this.#codec = codec;
    this.#fold = fold;
  }

  get bytesUsed(): number {
    return this.#bigTotals.size * BIGINT_TOTAL_BYTES;
  }

  stage(index: number, value: unknown): number {
    this.#staged[index] = this.#codec.check(value);
    return this.#codec.hadoopSize;
  }

  attach(count: number): void {
    const { entries, arena } = this.#table;
    const { view } = arena;
    for (let index = 0; index < count; index++) {
      const entry = entries[index];
      const value = this.#staged[index];
      if (entry > this.#newestEntry) {
        this.#newestEntry = entry;
        this.#store(view, entry, value);
      } else {
        this.#store(view, entry, this.#fold(this.#totalOf(view, entry), value));
      }
    }
  }

  arrange(sortedEntries: Int32Array): number {
    return sortedEntries.length;
  }

  drain(entry: number, block: BlockBuilder): boolean {
    this.#codec.write(block.out, this.#totalOf(this.#table.arena.view, entry));
    block.countValues(1);
    return true;
  }

  clear(): void {
    this.#bigTotals.clear();
    this.#newestEntry = 0;
  }

  #store(arena: DataView, entry: number, total: Numeric): void {
    if (typeof total === "number") return arena.setFloat64(entry * 4, total, true);
    arena.setFloat64(entry * 4, NaN, true);
    this.#bigTotals.set(entry, total);
  }

  #totalOf(arena: DataView, entry: number): Numeric {
    const total = arena.getFloat64(entry * 4, true);
    return Number.isNaN(total) ? (this.#bigTotals.get(entry) ?? total) : total;
  }
}
