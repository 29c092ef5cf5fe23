import { compressSync, uncompressSync } from "lz4-napi";
import { blockFramed } from "./block-framing.ts";
import type { LoadedCodec } from "./codec.ts";

const MAX_RATIO = 255;
/** The library puts the uncompressed size, little-endian, before the raw data. */
const SIZE_PREFIX = 4;

export const lz4: LoadedCodec = blockFramed({
  format: "LZ4",
  toolMagic: 0x04224d18,
  compress: (bytes) => compressSync(bytes).subarray(SIZE_PREFIX),
  decompress: unlz4,
});

export function unlz4(bytes: Uint8Array, maxLength: number): Uint8Array {
  const prefixed = Buffer.allocUnsafe(SIZE_PREFIX + bytes.length);
  prefixed.writeUInt32LE(Math.min(maxLength, bytes.length * MAX_RATIO));
  prefixed.set(bytes, SIZE_PREFIX);
  return uncompressSync(prefixed);
}
