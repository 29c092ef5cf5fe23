import { closeSync, existsSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { CACHE_FOLDER } from "./bench.ts";

/** WordNet's dictionary, from Debian's dict-wn. */
const DICTIONARY = "/usr/share/dictd/wn.dict.dz";
const LINES_IN_WRITE = 10_000;

/** Gives a whole number from 0 up to, but not including, the limit. */
export type Random = (limit: number) => number;

function seeded(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  return (limit) => uniformInt(generator, 0, limit - 1);
}

/** A file in the cache, written on first use. */
export function cachedFile(name: string, pieces: () => Iterable<string | Uint8Array>): string {
  const file = path.join(CACHE_FOLDER, name);
  if (existsSync(file)) return file;
  const draft = openSync(`${file}.part`, "w");
  for (const piece of pieces()) writeFileSync(draft, piece);
  closeSync(draft);
  renameSync(`${file}.part`, file);
  return file;
}

export function linesFile(
  name: string,
  count: number,
  line: (random: Random, index: number) => string,
): string {
  return cachedFile(name, function* () {
    const random = seeded(count);
    for (let start = 0; start < count; start += LINES_IN_WRITE) {
      const length = Math.min(LINES_IN_WRITE, count - start);
      yield Array.from({ length }, (_, index) => `${line(random, start + index)}\n`).join("");
    }
  });
}

/** Real text where the machine has it; elsewhere, invented words with a like spread. */
export function proseFile(copies: number): string {
  if (existsSync(DICTIONARY)) {
    const pieces = (): Buffer[] => Array<Buffer>(copies).fill(gunzipSync(readFileSync(DICTIONARY)));
    return cachedFile(`wordnet-x${copies}.txt`, pieces);
  }
  const word = (random: Random): string => (random(2 ** (1 + random(19))) * 7919).toString(36);
  return linesFile(`invented-x${copies}.txt`, copies * 660_000, (random) =>
    Array.from({ length: 7 }, () => word(random)).join(" "),
  );
}

/** Lines of 100 bytes, whose first 10 are a key that almost never repeats. */
export function sortFile(records: number): string {
  const letters = (random: Random): string =>
    random(36 ** 5)
      .toString(36)
      .padStart(5, "0");
  return linesFile(`sort-${records}.txt`, records, (random, index) =>
    `${letters(random)}${letters(random)}${String(index).padStart(10, "0")}`.padEnd(
      99,
      letters(random),
    ),
  );
}

/** Rows of customer, day, amount, with four rows to a customer on average. */
export function salesFile(rows: number): string {
  return linesFile(`sales-${rows}.csv`, rows, (random) =>
    [`customer${random(rows / 4)}`, `2025-01-${10 + random(19)}`, random(10_000)].join(","),
  );
}

/** About a megabyte of rows of customer, day, amount. */
export function salesRows(): Buffer {
  const random = seeded(1);
  const line = (): string =>
    `customer${random(1e6)},2025-01-${10 + random(19)},${random(10_000)}\n`;
  return Buffer.from(Array.from({ length: 40_000 }, line).join(""));
}

/** Enough copies of a piece to reach a size. `stored` is the piece as it is kept, if compressed. */
export async function* repeatedTo(
  size: number,
  piece: Uint8Array,
  stored: Uint8Array = piece,
): AsyncGenerator<Uint8Array> {
  for (let done = 0; done < size; done += piece.length) yield stored;
}
