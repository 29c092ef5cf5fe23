import { ByteWriter } from "../records/byte-writer.ts";
import type { KeyCodec } from "../records/key-codec.ts";

// Each distinct key is one entry in an arena, known by the index of its first 32-bit word:
//
//   | payload | payload | partition | length | key bytes, padded with zeros to 8 |
//
// The payload belongs to whoever keeps the values. Keeping it here saves a cache miss.
export const PARTITION = 2;
export const LENGTH = 3;
export const KEY = 4;

/** How many keys are staged before they are looked up together. */
export const BATCH = 256;
const FIRST_SLOTS = 4096;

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
  /** Staged keys, each laid out as an entry is from its partition on, but padded to 4. */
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
    stage.reserve(8);
    stage.length += 8;
    return this.#codec.write(stage, key);
  }

  commit(partition: number): void {
    const stage = this.#stage;
    const start = this.#stageStarts[this.staged] * 4;
    stage.reserve(4);
    const { view, length: end } = stage;
    view.setInt32(start, partition, true);
    view.setInt32(start + 4, end - start - 8, true);
    view.setInt32(end, 0);
    this.#stageStarts[++this.staged] = (end + 3) >> 2;
  }

  /** Finds or adds the staged keys, fills `entries` and gives their number. */
  intern(): number {
    const count = this.staged;
    this.#makeRoom(count);
    this.#hashAndPrefetch(count);
    for (let index = 0; index < count; index++) this.entries[index] = this.#findOrAdd(index);
    this.staged = 0;
    this.#stage.length = 0;
    return count;
  }

  /** Every entry, in the order of arrival. */
  allEntries(): Int32Array {
    const all = new Int32Array(this.size);
    for (let index = 0, entry = 2; index < all.length; index++) {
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
    this.arena.length = 8;
    this.size = 0;
    this.staged = 0;
  }

  #makeRoom(count: number): void {
    // An entry is at most 12 bytes longer than its staged form, and sorting reads a little past it.
    this.arena.reserve(this.#stageStarts[count] * 4 + count * 12 + 8);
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
      let hash = 0;
      for (let at = starts[index], end = starts[index + 1]; at < end; at++) {
        hash = Math.imul(hash ^ staged[at], 0x9e3779b1);
        hash ^= hash >>> 15;
      }
      hashes[index] = Math.imul(hash, 0x85ebca6b) >>> 2;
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

  #findOrAdd(index: number): number {
    const { words } = this;
    const slots = this.#slots;
    const staged = this.#stageWords;
    const hash = this.#hashes[index];
    const start = this.#stageStarts[index];
    const count = this.#stageStarts[index + 1] - start;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (let entry = slots[slot + 1]; entry !== 0; entry = slots[slot + 1]) {
      if (slots[slot] === hash) {
        let same = 0;
        while (same < count && words[entry + PARTITION + same] === staged[start + same]) same++;
        if (same === count) return entry;
      }
      slot = (slot + 2) & mask;
    }
    const entry = this.arena.length >> 2;
    words[entry] = words[entry + 1] = 0;
    for (let at = 0; at < count; at++) words[entry + PARTITION + at] = staged[start + at];
    this.arena.length += entryWords(staged[start + 1]) * 4;
    this.size += 1;
    slots[slot] = hash;
    slots[slot + 1] = entry;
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
  return KEY + ((keyLength + 7) >> 3) * 2;
}
