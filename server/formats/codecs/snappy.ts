import { compressSync, uncompressSync } from "snappy";
import { blockFramed } from "./block-framing.ts";
import type { LoadedCodec } from "./codec.ts";

export const snappy: LoadedCodec = blockFramed({
  format: "Snappy",
  toolMagic: 0xff060000,
  compress: (bytes) => compressSync(bytes),
  decompress: unsnappy,
});

/** Raw Snappy, which begins with its uncompressed length as a varint. */
export function unsnappy(bytes: Uint8Array, maxLength: number): Uint8Array {
  let length = 0;
  for (let index = 0; index < 5; index++) {
    length += (bytes[index] & 0x7f) * 128 ** index;
    if (bytes[index] < 0x80) break;
  }
  if (length > maxLength) throw new Error("a chunk is larger than its block");
  return uncompressSync(bytes, { asBuffer: true }) as Buffer;
}
