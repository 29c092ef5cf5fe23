import type { Block } from "./block-map.ts";
import { CHUNK_BYTES, decodeChecksums } from "./chunk-checksums.ts";

// A CRC is a polynomial over GF(2), with the highest bit for x^0. Putting n bytes after some data
// multiplies its CRC by x^(8n), and adds theirs.
const CASTAGNOLI = 0x82f63b78;
const ONE = 0x80000000;
const X_TO_THE_8 = ONE >>> 8;
const PAST_CHUNK = factorFor(CHUNK_BYTES);

/** The CRC32C of a run of blocks, from those of their chunks and without reading any. */
export function combinedChecksum(blocks: readonly Pick<Block, "length" | "checksums">[]): number {
  let whole = 0;
  for (const { length, checksums } of blocks) {
    decodeChecksums(checksums).forEach((crc, index) => {
      const left = length - index * CHUNK_BYTES;
      whole = (whole && multiply(whole, left < CHUNK_BYTES ? factorFor(left) : PAST_CHUNK)) ^ crc;
    });
  }
  return whole >>> 0;
}

function factorFor(bytes: number): number {
  let factor = ONE;
  for (let left = bytes, square = X_TO_THE_8; left > 0; left >>= 1) {
    if (left & 1) factor = multiply(factor, square);
    square = multiply(square, square);
  }
  return factor;
}

function multiply(first: number, second: number): number {
  let product = 0;
  for (let bits = first | 0, term = second | 0; bits !== 0; bits <<= 1) {
    product ^= term & (bits >> 31);
    term = (term >>> 1) ^ (CASTAGNOLI & -(term & 1));
  }
  return product;
}
