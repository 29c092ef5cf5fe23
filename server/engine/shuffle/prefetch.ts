/** How many places are read ahead together. A multiple of 8. */
export const BATCH = 256;

/** Somewhere for what was read to go, or the compiler would leave the reading out. */
const sink = new Int32Array(1);

/**
 * Brings `words[place]` into the cache, for a batch of places that starts at `from`. JavaScript has
 * no such instruction, but in a loop this bare the processor waits for many misses at once.
 */
export function prefetch(words: Int32Array, places: Int32Array, from: number = 0): void {
  const end = Math.min(from + BATCH, places.length & ~7);
  let seen = 0;
  for (let at = from; at < end; at += 8) {
    seen ^= words[places[at]] ^ words[places[at | 1]] ^ words[places[at | 2]];
    seen ^= words[places[at | 3]] ^ words[places[at | 4]] ^ words[places[at | 5]];
    seen ^= words[places[at | 6]] ^ words[places[at | 7]];
  }
  sink[0] = seen;
}
