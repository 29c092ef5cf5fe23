import type { UnmatchedRow } from "../../../shared/output-comparison.ts";
import type { RowScanner } from "./scan-rows.ts";

interface Tally extends UnmatchedRow {
  /** Above zero for rows of the first output, and below it for the second. */
  times: number;
}

/**
 * Cancels the rows of two outputs against each other, from some place in text order on. When it
 * is full it lets go of its upper half, so it is always exact for all rows before `end`.
 */
export class RowWindow {
  /** The first place that is not covered, if there is one. */
  end: string | undefined;

  readonly #start: string;
  readonly #capacity: number;
  readonly #tallies = new Map<string, Tally>();

  constructor(start: string, capacity: number) {
    this.#start = start;
    this.#capacity = capacity;
  }

  add(row: RowScanner, sign: 1 | -1): void {
    const text = row.text();
    // Where the text is not the whole row, the hash tells rows apart.
    const isLossy = row.isCut || text.includes("\uFFFD");
    const place = isLossy ? `${text}\n${row.high},${row.low}` : text;
    if (place < this.#start || (this.end !== undefined && place >= this.end)) return;
    const tally = this.#tallies.get(place);
    if (!tally) {
      this.#tallies.set(place, { text, isCut: row.isCut, file: row.file, times: sign });
      if (this.#tallies.size > this.#capacity) this.#shrink();
    } else if ((tally.times += sign) === 0) {
      this.#tallies.delete(place);
    }
  }

  /** In text order. */
  unmatched(): Tally[] {
    return this.#places().map((place) => this.#tallies.get(place)!);
  }

  #places(): string[] {
    return [...this.#tallies.keys()].sort();
  }

  #shrink(): void {
    const dropped = this.#places().slice(Math.ceil(this.#capacity / 2));
    this.end = dropped[0];
    for (const place of dropped) this.#tallies.delete(place);
  }
}

export function textAt(place: string): string {
  return place.split("\n")[0];
}
