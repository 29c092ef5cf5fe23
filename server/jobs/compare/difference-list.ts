import type {
  KeyDifference,
  OutputComparison,
  Sides,
  UnmatchedRow,
} from "../../../shared/output-comparison.ts";
import { isClose } from "../../engine/replay/differences.ts";

const KEYS_LISTED = 200;
const ROWS_LISTED = 5;

interface OpenKey {
  readonly key: string;
  readonly rows: Sides<UnmatchedRow[]>;
  readonly moreRows: { a: number; b: number };
}

/** Takes unmatched rows in text order, counts them all, and lists the first keys' rows. */
export class DifferenceList {
  readonly #separators: Sides<string>;
  readonly #unmatchedRows = { a: 0, b: 0 };
  readonly #real: KeyDifference[] = [];
  readonly #rounding: KeyDifference[] = [];
  #keys = 0;
  #roundingKeys = 0;
  #open: OpenKey | undefined;

  constructor(separators: Sides<string>) {
    this.#separators = separators;
  }

  get isEmpty(): boolean {
    return this.#open === undefined;
  }

  add(side: "a" | "b", row: UnmatchedRow): void {
    const separator = this.#separators[side];
    const key = separator ? row.text.split(separator, 1)[0] : row.text;
    if (key !== this.#open?.key) {
      this.#closeKey();
      this.#open = { key, rows: { a: [], b: [] }, moreRows: { a: 0, b: 0 } };
    }
    const { rows, moreRows } = this.#open!;
    this.#unmatchedRows[side] += row.times;
    if (rows[side].length < ROWS_LISTED) rows[side].push(row);
    else moreRows[side] += row.times;
  }

  finish(): Omit<OutputComparison, "read" | "stoppedAt"> {
    this.#closeKey();
    return {
      unmatchedRows: this.#unmatchedRows,
      differingKeys: this.#keys,
      roundingKeys: this.#roundingKeys,
      differences: [...this.#real, ...this.#rounding].slice(0, KEYS_LISTED),
    };
  }

  #closeKey(): void {
    if (!this.#open) return;
    const isRounding = differsByRounding(this.#open);
    this.#keys += 1;
    if (isRounding) this.#roundingKeys += 1;
    const list = isRounding ? this.#rounding : this.#real;
    if (list.length < KEYS_LISTED) list.push({ ...this.#open, isRounding });
  }
}

function differsByRounding({ rows: { a, b }, moreRows }: OpenKey): boolean {
  const isAlike = (left: UnmatchedRow, right: UnmatchedRow): boolean =>
    left.times === right.times &&
    !left.isCut &&
    left.text !== right.text &&
    isClose(left.text, right.text);
  const isAllListed = moreRows.a + moreRows.b === 0;
  return isAllListed && a.length === b.length && a.every((row, at) => isAlike(row, b[at]));
}
