import { ByteWriter } from "../records/byte-writer.ts";
import type { KeyCodec } from "../records/key-codec.ts";
import { BATCH, prefetch } from "./prefetch.ts";

// Each distinct key is one entry in an arena, known by the index of its first 32-bit word:
//
//   | payload | payload | partition | length | key bytes, padded with zeros to 16 |
//
// The payload belongs to whoever keeps the values. Keeping it here saves a cache miss. Most keys
// fit one stretch of 16 bytes, so the loops over them run once, which the processor can predict.
// Entries start at multiples of 4, so `|` can stand for `+`, which V8 would check for overflow.
export const PARTITION = 2;
export const LENGTH = 3;
export const KEY = 4;
/** In words. */
const STRETCH = 4;
/** Entry 0 stands for none. Large arrays tend to start 16 bytes into a cache line. */
const FIRST_ENTRY = 12;

// A slot is one word, since a small table stays in the cache. An empty one is 0.
//
//   | the hash's highest 5 bits | entry / 4 |
const HASH_SHIFT = 27;
const ENTRY_BITS = 0x07ffffff;
const FIRST_SLOTS = 4096;
const MAX_LOAD = 0.5;

/** Interns keys, so that only distinct ones are stored and sorted. They are looked up in batches. */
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
  #stageEnd = 0;
  readonly #hashes = new Int32Array(BATCH);
  readonly #homes = new Int32Array(BATCH);
  #slots = new Int32Array(FIRST_SLOTS);

  constructor(codec: KeyCodec) {
    this.#codec = codec;
    // So that no key equals entry 0.
    this.words[LENGTH] = -1;
    this.clear();
  }

  /** With the slots, at their emptiest, and the room that sorting will take. */
  get bytesUsed(): number {
    return this.arena.length + this.size * 48;
  }

  /** Encodes a key, which counts only once it is committed. Gives its size in Hadoop. */
  stage(key: unknown): number {
    const stage = this.#stage;
    stage.length = (this.#stageEnd + KEY) << 2;
    return this.#codec.write(stage, key);
  }

  commit(partition: number): void {
    const stage = this.#stage;
    stage.reserve(STRETCH * 4);
    const { view, length: end } = stage;
    const start = this.#stageEnd;
    const length = end - ((start + KEY) << 2);
    view.setInt32((start + PARTITION) << 2, partition, true);
    view.setInt32((start + LENGTH) << 2, length, true);
    view.setFloat64(end, 0, true);
    view.setFloat64(end + 8, 0, true);
    this.#stageEnd = start + entryWords(length);
    this.staged += 1;
  }

  /** Finds or adds the staged keys, fills `entries` and gives their number. */
  intern(): number {
    const count = this.staged;
    this.#makeRoom(count);
    this.#locate(this.#stageWords, 0, count);
    this.#guessEntries(count);
    prefetch(this.words, this.entries);
    this.#findOrAdd(count);
    this.staged = this.#stageEnd = 0;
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

  clear(): void {
    if (this.size > 0) this.#slots.fill(0);
    this.arena.length = FIRST_ENTRY * 4;
    this.size = this.staged = this.#stageEnd = 0;
  }

  #makeRoom(count: number): void {
    // Sorting reads a little past an entry.
    this.arena.reserve(this.#stageEnd * 4 + 8);
    if (this.words.length * 4 !== this.arena.bytes.length) {
      this.words = new Int32Array(this.arena.bytes.buffer);
    }
    if (this.#stageWords.length * 4 !== this.#stage.bytes.length) {
      this.#stageWords = new Int32Array(this.#stage.bytes.buffer);
    }
    if (this.size + count > this.#slots.length * MAX_LOAD) this.#doubleSlots();
  }

  /** Hashes `count` entries that stand one after another, and prefetches their first slots. */
  #locate(words: Int32Array, first: number, count: number): void {
    const hashes = this.#hashes;
    const homes = this.#homes;
    const mask = this.#slots.length - 1;
    for (let index = 0, entry = first; index < count; index++) {
      const hash = hashOf(words, entry);
      hashes[index] = hash;
      homes[index] = hash & mask;
      entry += entryWords(words[entry | LENGTH]);
    }
    prefetch(this.#slots, homes);
  }

  /** The entry in each key's first slot, or 0 where the hashes differ. Without a branch. */
  #guessEntries(count: number): void {
    const { entries } = this;
    const slots = this.#slots;
    const hashes = this.#hashes;
    const homes = this.#homes;
    for (let index = 0; index < count; index++) {
      const found = slots[homes[index]];
      const onesIfAlike = (((found ^ hashes[index]) >>> HASH_SHIFT) - 1) >> 31;
      entries[index] = entryIn(found) & onesIfAlike;
    }
  }

  #findOrAdd(count: number): void {
    const { words, entries } = this;
    const staged = this.#stageWords;
    for (let index = 0, start = 0; index < count; index++) {
      if (differ(words, entries[index], staged, start))
        entries[index] = this.#probe(this.#hashes[index], start);
      start += entryWords(staged[start | LENGTH]);
    }
  }

  #probe(hash: number, start: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (let found = slots[slot]; found !== 0; found = slots[slot]) {
      const entry = entryIn(found);
      const isAlike = (found ^ hash) >>> HASH_SHIFT === 0;
      if (isAlike && !differ(this.words, entry, this.#stageWords, start)) return entry;
      slot = (slot + 1) & mask;
    }
    const entry = this.#add(start);
    slots[slot] = slotFor(hash, entry);
    return entry;
  }

  #add(start: number): number {
    const { words } = this;
    const staged = this.#stageWords;
    const entry = this.arena.length >> 2;
    const count = entryWords(staged[start | LENGTH]);
    for (let at = 0; at < count; at++) words[entry + at] = staged[start + at];
    words[entry] = words[entry + 1] = 0;
    this.arena.length += count * 4;
    this.size += 1;
    return entry;
  }

  #doubleSlots(): void {
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let left = this.size, entry = FIRST_ENTRY; left > 0; left -= BATCH) {
      entry = this.#reinsert(entry, Math.min(left, BATCH));
    }
  }

  /** Gives the entry after these. */
  #reinsert(first: number, count: number): number {
    const { words } = this;
    const slots = this.#slots;
    const mask = slots.length - 1;
    this.#locate(words, first, count);
    let entry = first;
    for (let index = 0; index < count; index++) {
      let slot = this.#homes[index];
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = slotFor(this.#hashes[index], entry);
      entry += entryWords(words[entry | LENGTH]);
    }
    return entry;
  }
}

function entryWords(keyLength: number): number {
  return (KEY + STRETCH + ((keyLength >> 4) << 2)) | 0;
}

function slotFor(hash: number, entry: number): number {
  return (hash & ~ENTRY_BITS) | (entry >> 2);
}

function entryIn(slot: number): number {
  return (slot & ENTRY_BITS) << 2;
}

function hashOf(words: Int32Array, entry: number): number {
  const length = words[entry | LENGTH];
  let at = (entry + KEY) | 0;
  let hash = hashStretch(words, at, length ^ (words[entry | PARTITION] << 16));
  for (let left = length >> 4; left > 0; left--) hash = hashStretch(words, (at += STRETCH), hash);
  return hash;
}

function hashStretch(words: Int32Array, at: number, seed: number): number {
  const first = mix(mix(seed ^ words[at]) ^ words[at | 1]);
  return mix(first + mix(mix(words[at | 2]) ^ words[at | 3]));
}

function mix(word: number): number {
  const spread = Math.imul(word, 0x9e3779b1);
  return spread ^ (spread >>> 15);
}

function differ(words: Int32Array, entry: number, staged: Int32Array, start: number): boolean {
  const length = staged[start | LENGTH];
  const partitions = words[entry | PARTITION] ^ staged[start | PARTITION];
  if ((partitions | (words[entry | LENGTH] ^ length)) !== 0) return true;
  let own = (entry + KEY) | 0;
  let at = (start + KEY) | 0;
  let bits = differingBits(words, own, staged, at);
  for (let left = length >> 4; left > 0; left--) {
    bits |= differingBits(words, (own += STRETCH), staged, (at += STRETCH));
  }
  return bits !== 0;
}

function differingBits(words: Int32Array, own: number, staged: Int32Array, at: number): number {
  return (
    (words[own] ^ staged[at]) |
    (words[own | 1] ^ staged[at | 1]) |
    (words[own | 2] ^ staged[at | 2]) |
    (words[own | 3] ^ staged[at | 3])
  );
}
