import { addHash } from "./row-sieve.ts";
import type { RowScanner } from "./scan-rows.ts";

const MOST_SAMPLES = 4096;

/** Keeps rows at even steps, and doubles the step whenever it has too many. */
export class RowSampler {
  samples: string[] = [];
  #step = 1;
  #skips = 0;

  add(row: RowScanner): void {
    if (--this.#skips > 0) return;
    if (this.samples.push(row.start()) > MOST_SAMPLES) {
      this.samples = this.samples.filter((_, index) => index % 2 === 0);
      this.#step *= 2;
    }
    this.#skips = this.#step;
  }
}

/**
 * Like the sieve, but a bucket is a range of the text order. Where many rows differ the sieve lets
 * matching ones through too, and this tells which stretches of them need no look.
 */
export class RowRanges {
  /** Where each range starts. */
  readonly #starts: readonly string[];
  readonly #sums: Int32Array;
  #last = 0;

  constructor(samples: readonly string[]) {
    this.#starts = [...new Set(["", ...samples])].sort();
    this.#sums = new Int32Array(2 * this.#starts.length);
  }

  add(row: RowScanner, sign: 1 | -1): void {
    addHash(this.#sums, this.#rangeOf(row), row, sign);
  }

  /** The first place from `place` on that is in a range with a difference. */
  nextDifference(place: string): string | undefined {
    const starts = this.#starts;
    const own = starts.findLastIndex((start) => start <= place);
    const at = this.#sums.findIndex((sum, index) => index >= 2 * own && sum !== 0) >> 1;
    return at === own ? place : starts[at];
  }

  #rangeOf(row: RowScanner): number {
    const starts = this.#starts;
    // Output is mostly sorted, so the last row's range is tried first.
    let low = this.#last;
    let high = low + 1;
    if (row.compare(starts[low]) < 0) low = 0;
    else if (high < starts.length && row.compare(starts[high]) >= 0) high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (row.compare(starts[middle]) < 0) high = middle;
      else low = middle;
    }
    return (this.#last = low);
  }
}
