import { ByteWriter } from "../records/byte-writer.ts";
import type { KeyCodec } from "../records/key-codec.ts";

// Each distinct key is one entry in an arena, known by the index of its first 32-bit word:
//
//   | payload | payload | partition | length | key bytes, padded with zeros to 16 |
//
// The payload belongs to whoever keeps the values. Keeping it here saves a cache miss. Most keys
// fit one stretch of 16 bytes, so the loops over them run once, which the processor can predict.
export const PARTITION = 2;
export const LENGTH = 3;
export const KEY = 4;

/** How many keys are staged before they are looked up together. */
export const BATCH = 256;
const FIRST_SLOTS = 4096;
/** In words. */
const STRETCH = 4;
const FIRST_ENTRY = 8;

/** Interns keys, so that only distinct ones are stored and sorted. */
export class KeyTable {
  readonly arena: ByteWriter = new ByteWriter();
  words: Int32Array = new Int32Array(this.arena.bytes.buffer);
  /** The number of distinct keys. */
  size = 0;
  staged = 0;
  /** After `intern`, the entry of each key that was staged. */
  readonly entries: Int32Array = new Int32Array(BATCH);

  readonly #codec: KeyCodec;
  /** Staged keys, each laid out as an entry is. */
  readonly #stage = new ByteWriter(16 * 1024);
  #stageWords = new Int32Array(this.#stage.bytes.buffer);
  readonly #stageStarts = new Int32Array(BATCH + 1);
  readonly #hashes = new Int32Array(BATCH + 1);
  /** Pairs of hash and entry. No entry is 0. */
  #slots = new Int32Array(FIRST_SLOTS * 2);

  constructor(codec: KeyCodec) {
    this.#codec = codec;
    this.clear();
  }

  /** With the slots, at their emptiest, and the room that sorting will take. */
  get bytesUsed(): number {
    return this.arena.length + this.size * 48;
  }

  /** Encodes a key, which counts only once it is committed. Gives its size in Hadoop. */
  stage(key: unknown): number {
    const stage = this.#stage;
    stage.length = this.#stageStarts[this.staged] * 4;
    stage.length += KEY * 4;
    return this.#codec.write(stage, key);
  }

  commit(partition: number): void {
    const stage = this.#stage;
    stage.reserve(STRETCH * 4);
    const { view, length: end } = stage;
    const start = this.#stageStarts[this.staged];
    const length = end - (start + KEY) * 4;
    view.setInt32((start + PARTITION) * 4, partition, true);
    view.setInt32((start + LENGTH) * 4, length, true);
    view.setFloat64(end, 0, true);
    view.setFloat64(end + 8, 0, true);
    this.#stageStarts[++this.staged] = start + entryWords(length);
  }

  /** Finds or adds the staged keys, fills `entries` and gives their number. */
  intern(): number {
    const count = this.staged;
    this.#makeRoom(count);
    this.#hashAndPrefetch(count);
    this.#findOrAdd(count);
    this.staged = 0;
    this.#stage.length = 0;
    return count;
  }

  /** Every entry, in the order of arrival. */
  allEntries(): Int32Array {
    const all = new Int32Array(this.size);
    for (let index = 0, entry = FIRST_ENTRY; index < all.length; index++) {
      all[index] = entry;
      entry += entryWords(this.words[entry + LENGTH]);
    }
    return all;
  }

  /** Brings a batch of entries into the cache. */
  prefetch(entries: Int32Array, from: number): void {
    const { words } = this;
    const end = Math.min(from + BATCH, entries.length);
    let touched = 0;
    for (let at = from; at < end; at++) touched ^= words[entries[at]] ^ words[entries[at] + KEY];
    this.#hashes[BATCH] = touched;
  }

  clear(): void {
    if (this.size > 0) this.#slots.fill(0);
    this.arena.length = FIRST_ENTRY * 4;
    this.size = 0;
    this.staged = 0;
  }

  #makeRoom(count: number): void {
    // Sorting reads a little past an entry.
    this.arena.reserve(this.#stageStarts[count] * 4 + 8);
    if (this.words.length * 4 !== this.arena.bytes.length) {
      this.words = new Int32Array(this.arena.bytes.buffer);
    }
    if (this.#stageWords.length * 4 !== this.#stage.bytes.length) {
      this.#stageWords = new Int32Array(this.#stage.bytes.buffer);
    }
    if ((this.size + count) * 4 > this.#slots.length) this.#doubleSlots();
  }

  #hashAndPrefetch(count: number): void {
    const staged = this.#stageWords;
    const starts = this.#stageStarts;
    const hashes = this.#hashes;
    for (let index = 0; index < count; index++) {
      const start = starts[index];
      let hash = staged[start + LENGTH] + (staged[start + PARTITION] << 16);
      for (let at = start + KEY, end = starts[index + 1]; at < end; at += STRETCH) {
        const first = mix(mix(hash ^ staged[at]) ^ staged[at + 1]);
        hash = mix(first + mix(mix(staged[at + 2]) ^ staged[at + 3]));
      }
      hashes[index] = hash;
    }
    // These loads do not wait for each other, so their cache misses overlap.
    const { words } = this;
    const slots = this.#slots;
    const mask = slots.length - 2;
    let touched = 0;
    for (let index = 0; index < count; index++) {
      touched ^= words[slots[(hashes[index] & mask) + 1] + LENGTH];
    }
    hashes[BATCH] = touched;
  }

  #findOrAdd(count: number): void {
    const { words, entries } = this;
    const slots = this.#slots;
    const staged = this.#stageWords;
    const starts = this.#stageStarts;
    const hashes = this.#hashes;
    const mask = slots.length - 2;
    for (let index = 0; index < count; index++) {
      const hash = hashes[index];
      let slot = hash & mask;
      let entry = slots[slot + 1];
      while (
        entry !== 0 &&
        (slots[slot] !== hash || differ(words, entry, staged, starts[index], starts[index + 1]))
      ) {
        slot = (slot + 2) & mask;
        entry = slots[slot + 1];
      }
      if (entry === 0) {
        entry = this.#add(starts[index], starts[index + 1]);
        slots[slot] = hash;
        slots[slot + 1] = entry;
      }
      entries[index] = entry;
    }
  }

  #add(start: number, end: number): number {
    const { words } = this;
    const staged = this.#stageWords;
    const entry = this.arena.length >> 2;
    words[entry] = words[entry + 1] = 0;
    for (let at = PARTITION; at < end - start; at++) words[entry + at] = staged[start + at];
    this.arena.length += (end - start) * 4;
    this.size += 1;
    return entry;
  }

  #doubleSlots(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}

function entryWords(keyLength: number): number {
  return KEY + ((keyLength >> 4) + 1) * STRETCH;
}

function mix(word: number): number {
  const spread = Math.imul(word, 0x9e3779b1);
  return spread ^ (spread >>> 15);
}

function differ(
  words: Int32Array,
  entry: number,
  staged: Int32Array,
  start: number,
  end: number,
): boolean {
  let bits =
    (words[entry + PARTITION] ^ staged[start + PARTITION]) |
    (words[entry + LENGTH] ^ staged[start + LENGTH]);
  if (bits !== 0) return true;
  for (let at = start + KEY, own = entry + KEY; at < end; at += STRETCH, own += STRETCH) {
    bits |= (words[own] ^ staged[at]) | (words[own + 1] ^ staged[at + 1]);
    bits |= (words[own + 2] ^ staged[at + 2]) | (words[own + 3] ^ staged[at + 3]);
  }
  return bits !== 0;
}
