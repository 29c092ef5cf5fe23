import { KEY, LENGTH, PARTITION, type KeyTable } from "./key-table.ts";

const INSERTION_LIMIT = 24;
const BYTES_IN_DIGIT = 3;
/** Where sorting starts: the partition acts as the digit before a key's first. */
const PARTITION_DEPTH = -BYTES_IN_DIGIT;

/**
 * Sorts distinct entries by partition, then key bytes, with an MSD radix sort. It works on digits,
 * copied beside the entries so that the arena is read once for every three bytes:
 *
 *   | byte | byte | byte | bytes left in the key, up to 4 |
 */
export function sortEntries(table: KeyTable, entries: Int32Array): void {
  new EntrySorter(table, entries).sort();
}

class EntrySorter {
  readonly #table: KeyTable;
  readonly #entries: Int32Array;
  readonly #digits: Uint32Array;
  readonly #spareEntries: Int32Array;
  readonly #spareDigits: Uint32Array;
  readonly #counts = new Int32Array(256);
  /** Triples of start, end and depth: ranges whose digits are loaded but not yet in order. */
  readonly #pending: number[] = [];

  constructor(table: KeyTable, entries: Int32Array) {
    this.#table = table;
    this.#entries = entries;
    this.#digits = new Uint32Array(entries.length);
    this.#spareEntries = new Int32Array(entries.length);
    this.#spareDigits = new Uint32Array(entries.length);
  }

  sort(): void {
    const { words } = this.#table;
    const entries = this.#entries;
    const pending = this.#pending;
    for (let at = 0; at < entries.length; at++) this.#digits[at] = words[entries[at] + PARTITION];
    if (entries.length > 1) pending.push(0, entries.length, PARTITION_DEPTH);
    while (pending.length > 0) {
      const depth = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      if (end - start <= INSERTION_LIMIT) this.#insertionSort(start, end, depth);
      else this.#radixPass(start, end, depth);
    }
  }

  /** For a range whose digits at `depth` are all equal. */
  #descend(start: number, end: number, depth: number): void {
    const { words, arena } = this.#table;
    const { view } = arena;
    const entries = this.#entries;
    const digits = this.#digits;
    const next = depth + BYTES_IN_DIGIT;
    for (let at = start; at < end; at++) {
      const entry = entries[at];
      const left = words[entry + LENGTH] - next;
      const bytes = view.getInt32((entry + KEY) * 4 + next);
      digits[at] =
        left > BYTES_IN_DIGIT ? (bytes & ~0xff) | 4 : (bytes & ~(-1 >>> (left * 8))) | left;
    }
    this.#pending.push(start, end, next);
  }

  #insertionSort(start: number, end: number, depth: number): void {
    const entries = this.#entries;
    const digits = this.#digits;
    for (let next = start + 1; next < end; next++) {
      const digit = digits[next];
      const entry = entries[next];
      let at = next;
      for (; at > start && digits[at - 1] > digit; at--) {
        digits[at] = digits[at - 1];
        entries[at] = entries[at - 1];
      }
      digits[at] = digit;
      entries[at] = entry;
    }
    for (let from = start, to = start + 1; from < end; from = to++) {
      while (to < end && digits[to] === digits[from]) to++;
      if (to - from > 1) this.#descend(from, to, depth);
    }
  }

  /** Distributes on the eight bits from the highest one that differs. */
  #radixPass(start: number, end: number, depth: number): void {
    const entries = this.#entries;
    const digits = this.#digits;
    let differing = 0;
    for (let at = start; at < end; at++) differing |= digits[at] ^ digits[start];
    if (differing === 0) return this.#descend(start, end, depth);

    const shift = Math.max(0, 24 - Math.clz32(differing));
    const counts = this.#counts.fill(0);
    for (let at = start; at < end; at++) counts[(digits[at] >>> shift) & 0xff]++;
    for (let bucket = 0, from = start; bucket < 256; bucket++) {
      const count = counts[bucket];
      if (count > 1) this.#pending.push(from, from + count, depth);
      counts[bucket] = from;
      from += count;
    }
    const spareEntries = this.#spareEntries;
    const spareDigits = this.#spareDigits;
    for (let at = start; at < end; at++) {
      const to = counts[(digits[at] >>> shift) & 0xff]++;
      spareEntries[to] = entries[at];
      spareDigits[to] = digits[at];
    }
    for (let at = start; at < end; at++) {
      entries[at] = spareEntries[at];
      digits[at] = spareDigits[at];
    }
  }
}
