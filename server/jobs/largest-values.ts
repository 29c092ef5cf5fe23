import type { LabelledValue, LargestValues } from "../../shared/job-output.ts";

const COUNT = 12;
const LONGEST_LABEL = 200;
const DECIMAL = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;

/** Keeps the lines whose last tab-separated field is the largest number. Ties go to the earlier. */
export class LargestValueFinder {
  readonly #values: LabelledValue[] = [];
  #linesRead = 0;
  #numericLines = 0;

  add(line: string): void {
    this.#linesRead += 1;
    const tab = line.lastIndexOf("\t");
    const text = line.slice(tab + 1);
    const value = Number(text);
    if (tab < 0 || !Number.isFinite(value) || !DECIMAL.test(text)) return;
    this.#numericLines += 1;
    if (this.#values.length === COUNT && value <= this.#values[COUNT - 1].value) return;
    const label = line.slice(0, Math.min(tab, LONGEST_LABEL));
    const place = this.#values.findLastIndex((kept) => kept.value >= value) + 1;
    this.#values.splice(place, 0, { label, value, text });
    this.#values.length = Math.min(this.#values.length, COUNT);
  }

  result(isWhole: boolean): LargestValues {
    // A slice would keep the whole chunk that it was cut from in memory.
    const values = structuredClone(this.#values);
    return { values, linesRead: this.#linesRead, numericLines: this.#numericLines, isWhole };
  }
}
