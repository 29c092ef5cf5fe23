import type { RowScanner } from "./scan-rows.ts";

const BUCKET_BITS = 20;

/**
 * Finds where two sets of rows differ, in a fixed 8 MiB. A row's hash is added to its bucket for
 * one set and taken away for the other, so a bucket of rows that all match comes to nothing.
 */
export class RowSieve {
  readonly #sums: Int32Array = new Int32Array(2 << BUCKET_BITS);

  add(row: RowScanner, sign: 1 | -1): void {
    const at = slotOf(row);
    // Odd, so that no count of repeats below 2^32 cancels itself.
    this.#sums[at] += sign * (row.high | 1);
    this.#sums[at + 1] += sign * row.low;
  }

  mayBeUnmatched(row: RowScanner): boolean {
    const at = slotOf(row);
    return (this.#sums[at] | this.#sums[at + 1]) !== 0;
  }

  get isEmpty(): boolean {
    return this.#sums.every((sum) => sum === 0);
  }
}

function slotOf({ high, low }: RowScanner): number {
  return ((high ^ low) >>> (32 - BUCKET_BITS)) << 1;
}
