import type { RowScanner } from "./scan-rows.ts";

const BUCKET_BITS = 20;
/** Hashes wait to be added together, so that their cache misses overlap. */
const WAITING_ROWS = 256;

/** A bucket is two sums. If all its rows are in both outputs, they come to nothing. */
export function addHash(sums: Int32Array, bucket: number, row: RowScanner, sign: 1 | -1): void {
  // Odd, so that no count of repeats below 2^32 cancels itself.
  sums[2 * bucket] += Math.imul(sign, row.high | 1);
  sums[2 * bucket + 1] += Math.imul(sign, row.low);
}

/**
 * Finds where two sets of rows differ, in a fixed 8 MiB. A row's hash is added to its bucket for
 * one set and taken away for the other.
 */
export class RowSieve {
  readonly #sums: Int32Array = new Int32Array(2 << BUCKET_BITS);
  readonly #waiting: Int32Array = new Int32Array(2 * WAITING_ROWS);
  readonly #waitingBuckets: Int32Array = new Int32Array(WAITING_ROWS);
  #count = 0;

  add(row: RowScanner, sign: 1 | -1): void {
    addHash(this.#waiting, this.#count, row, sign);
    this.#waitingBuckets[this.#count] = bucketOf(row);
    if (++this.#count === WAITING_ROWS) this.#flush();
  }

  /** Tells of a row whether it may be unmatched. Nothing if no row is. */
  finish(): ((row: RowScanner) => boolean) | undefined {
    this.#flush();
    const sums = this.#sums;
    // A bit for each bucket fits in the cache.
    const bits = new Int32Array(1 << (BUCKET_BITS - 5));
    for (let at = 0; at < sums.length; at++) if (sums[at] !== 0) bits[at >> 6] |= 1 << (at >> 1);
    if (bits.every((word) => word === 0)) return undefined;
    return (row) => (bits[bucketOf(row) >> 5] & (1 << bucketOf(row))) !== 0;
  }

  #flush(): void {
    for (let index = 0; index < this.#count; index++) {
      const at = 2 * this.#waitingBuckets[index];
      this.#sums[at] += this.#waiting[2 * index];
      this.#sums[at + 1] += this.#waiting[2 * index + 1];
    }
    this.#waiting.fill(0);
    this.#count = 0;
  }
}

function bucketOf({ high, low }: RowScanner): number {
  return (high ^ low) >>> (32 - BUCKET_BITS);
}
