import type { UnmatchedRow } from "../../../shared/output-comparison.ts";
import type { RowScanner } from "./scan-rows.ts";

interface Tally extends Omit<UnmatchedRow, "text"> {
  /** Above zero for rows of the first output, and below it for the second. */
  times: number;
}

/**
 * Cancels the rows of two outputs against each other, from some place in text order on. When it
 * is full it lets go of its upper half, so it is always exact for all rows before `end`.
 * A place is a row's bytes, one in each character, and for a row that is cut, LF and its hash.
 */
export class RowWindow {
  /** The first place that is not covered, if there is one. */
  end: string | undefined;

  readonly #start: string;
  readonly #startOfRow: string;
  readonly #capacity: number;
  readonly #tallies = new Map<string, Tally>();

  constructor(start: string, capacity: number) {
    this.#start = start;
    [this.#startOfRow] = start.split("\n");
    this.#capacity = capacity;
  }

  add(row: RowScanner, sign: 1 | -1): void {
    if (row.compare(this.#startOfRow) < 0) return;
    if (this.end !== undefined && row.compare(this.end) > 0) return;
    const place = row.isCut ? `${row.start()}\n${row.high},${row.low}` : row.start();
    if (place < this.#start || (this.end !== undefined && place >= this.end)) return;
    const tally = this.#tallies.get(place);
    if (!tally) {
      this.#tallies.set(place, { isCut: row.isCut, file: row.file, times: sign });
      if (this.#tallies.size > this.#capacity) this.#shrink();
    } else if ((tally.times += sign) === 0) {
      this.#tallies.delete(place);
    }
  }

  /** In text order. */
  *unmatched(): Generator<UnmatchedRow> {
    for (const place of this.#places()) yield { text: textAt(place), ...this.#tallies.get(place)! };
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
  const [start, hash] = place.split("\n");
  const text = Buffer.from(start, "latin1").toString();
  // The cut may fall inside a character.
  return hash === undefined ? text : text.replace(/\uFFFD$/, "");
}
