import { KEY, LENGTH, PARTITION, type KeyTable } from "./key-table.ts";

// What is sorted is items, which copy seven bytes of their key so that the arena is seldom read:
//
//   | four bytes | three bytes, and how many are left in the key, up to 8 | entry |
//
// The sign bits of the first two words are flipped, so that they compare as the bytes do.
const HIGH = 0;
const LOW = 1;
const ENTRY = 2;
const ITEM = 3;
const SIGN = 1 << 31;
const BYTES_IN_ITEM = 7;
/** By how many bytes are left: the bits that belong to the key. */
const HIGH_MASKS = Int32Array.of(0, ~0xffffff, ~0xffff, ~0xff, -1, -1, -1, -1, -1);
const LOW_MASKS = Int32Array.of(0, 0, 0, 0, 0, ~0xffffff, ~0xffff, ~0xff, ~0xff);

const INSERTION_LIMIT = 20 * ITEM;
const MAX_RADIX_BITS = 12;

/**
 * Sorts a table's entries by partition, then key bytes, with an MSD radix sort. Each loop has a
 * method to itself: V8 compiles a long loop as it runs, and must start again if another follows.
 */
export class EntrySorter {
  readonly #table: KeyTable;
  #entries: Int32Array = new Int32Array(0);
  /** Two halves. A radix pass moves a range to the same place in the other. */
  #items = new Int32Array(0);
  #half = 0;
  readonly #bucketEnds = new Int32Array(1 << MAX_RADIX_BITS);
  /** Triples of start, end and the depth of the bytes after those in the items. */
  readonly #pending: number[] = [];

  constructor(table: KeyTable) {
    this.#table = table;
  }

  sort(entries: Int32Array): void {
    const pending = this.#pending;
    this.#entries = entries;
    this.#half = entries.length * ITEM;
    if (this.#items.length < this.#half * 2) this.#items = new Int32Array(this.#half * 3);
    this.#loadPartitions();
    pending.push(0, this.#half, this.#sharedLength());
    while (pending.length > 0) {
      const depth = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      if (end - start <= INSERTION_LIMIT) this.#finish(start, end, depth);
      else this.#radixPass(start, end, depth);
    }
  }

  #loadPartitions(): void {
    const { words } = this.#table;
    const entries = this.#entries;
    const items = this.#items;
    for (let index = 0, at = 0; index < entries.length; index++, at += ITEM) {
      items[at + HIGH] = words[entries[index] + PARTITION];
      items[at + LOW] = 0;
      items[at + ENTRY] = entries[index];
    }
  }

  /** Bytes that all keys start with, such as a URL's or an id's prefix, in whole words. */
  #sharedLength(): number {
    const { words } = this.#table;
    const entries = this.#entries;
    let shared = 1 << 28;
    for (let index = 0; index < entries.length && shared > 0; index++) {
      const entry = entries[index];
      const limit = Math.min(shared, words[entry + LENGTH] >> 2);
      shared = 0;
      while (shared < limit && words[entry + KEY + shared] === words[entries[0] + KEY + shared])
        shared++;
    }
    return shared * 4;
  }

  /** For a range whose items are all equal: loads the next bytes of their keys. */
  #descend(start: number, end: number, depth: number): void {
    const { words, arena } = this.#table;
    const { view } = arena;
    const items = this.#items;
    this.#pending.push(start, end, depth + BYTES_IN_ITEM);
    for (let at = start; at < end; at += ITEM) {
      const entry = items[at + ENTRY];
      const left = Math.min(words[entry + LENGTH] - depth, BYTES_IN_ITEM + 1);
      const next = (entry + KEY) * 4 + depth;
      items[at + HIGH] = (view.getInt32(next) & HIGH_MASKS[left]) ^ SIGN;
      items[at + LOW] = ((view.getInt32(next + 4) & LOW_MASKS[left]) | left) ^ SIGN;
    }
  }

  /** For a range in which no item is far from its place. */
  #finish(start: number, end: number, depth: number): void {
    insertionSort(this.#items, start, end);
    const items = this.#items;
    const entries = this.#entries;
    let rank = ((start < this.#half ? start : start - this.#half) / ITEM) | 0;
    for (let first = start, at = start; at < end; at += ITEM) {
      entries[rank++] = items[at + ENTRY];
      const next = at + ITEM;
      if (next < end && items[next + HIGH] === items[at + HIGH]) {
        if (items[next + LOW] === items[at + LOW]) continue;
      }
      if (first < at) this.#descend(first, next, depth);
      first = next;
    }
  }

  /** Distributes on the bits from the highest one that differs, as many as suit the range. */
  #radixPass(start: number, end: number, depth: number): void {
    const items = this.#items;
    const inHigh = differingBits(items, start + HIGH, end);
    const word = inHigh === 0 ? LOW : HIGH;
    const differing = inHigh || differingBits(items, start + LOW, end);
    if (differing === 0) return this.#descend(start, end, depth);

    const bits = Math.min(MAX_RADIX_BITS, 31 - Math.clz32(end - start));
    const digit = { word, shift: Math.max(0, 32 - Math.clz32(differing) - bits), count: 1 << bits };
    const target = start < this.#half ? start + this.#half : start - this.#half;
    const buckets = this.#bucketEnds.fill(0, 0, digit.count);
    countDigits(items, start, end, digit, buckets);
    countsToStarts(buckets, digit.count, target);
    distribute(items, start, end, digit, buckets);
    this.#finish(this.#queueLargeBuckets(target, digit.count, depth), target + end - start, depth);
  }

  /** Neighbouring small buckets are finished together. Gives where the last of those start. */
  #queueLargeBuckets(start: number, count: number, depth: number): number {
    const ends = this.#bucketEnds;
    let smallStart = start;
    for (let bucket = 0, from = start; bucket < count; from = ends[bucket++]) {
      if (ends[bucket] - from <= INSERTION_LIMIT) continue;
      this.#finish(smallStart, from, depth);
      this.#pending.push(from, ends[bucket], depth);
      smallStart = ends[bucket];
    }
    return smallStart;
  }
}

/** Which bits of an item choose its bucket, and how many buckets there are. */
interface Digit {
  readonly word: number;
  readonly shift: number;
  readonly count: number;
}

function differingBits(items: Int32Array, first: number, end: number): number {
  const reference = items[first];
  let bits = 0;
  for (let at = first; at < end; at += ITEM) bits |= items[at] ^ reference;
  return bits;
}

function countDigits(
  items: Int32Array,
  start: number,
  end: number,
  { word, shift, count }: Digit,
  buckets: Int32Array,
): void {
  for (let at = start + word; at < end; at += ITEM) {
    buckets[((items[at] ^ SIGN) >> shift) & (count - 1)] += ITEM;
  }
}

function countsToStarts(buckets: Int32Array, count: number, start: number): void {
  for (let bucket = 0, next = start; bucket < count; bucket++) {
    const size = buckets[bucket];
    buckets[bucket] = next;
    next += size;
  }
}

/** Leaves each bucket's start at its end. */
function distribute(
  items: Int32Array,
  start: number,
  end: number,
  { word, shift, count }: Digit,
  buckets: Int32Array,
): void {
  for (let at = start; at < end; at += ITEM) {
    const bucket = ((items[at + word] ^ SIGN) >> shift) & (count - 1);
    const to = buckets[bucket];
    buckets[bucket] = to + ITEM;
    items[to + HIGH] = items[at + HIGH];
    items[to + LOW] = items[at + LOW];
    items[to + ENTRY] = items[at + ENTRY];
  }
}

function insertionSort(items: Int32Array, start: number, end: number): void {
  for (let next = start + ITEM; next < end; next += ITEM) {
    const high = items[next + HIGH];
    const low = items[next + LOW];
    const entry = items[next + ENTRY];
    let at = next;
    for (; at > start; at -= ITEM) {
      const highBefore = items[at - ITEM + HIGH];
      const lowBefore = items[at - ITEM + LOW];
      if (highBefore < high || (highBefore === high && lowBefore <= low)) break;
      items[at + HIGH] = highBefore;
      items[at + LOW] = lowBefore;
      items[at + ENTRY] = items[at - ITEM + ENTRY];
    }
    items[at + HIGH] = high;
    items[at + LOW] = low;
    items[at + ENTRY] = entry;
  }
}
