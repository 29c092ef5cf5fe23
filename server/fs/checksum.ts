import { createHash } from "node:crypto";
import type { FileChecksum } from "../../shared/file-status.ts";
import { crc32c } from "./crc32c.ts";

export const BYTES_PER_CRC = 512;
const MD5_BYTES = 16;

/** The MD5 of the big-endian CRC32C of each 512 bytes of one block. */
export async function blockDigest(block: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const md5 = createHash("md5");
  const crcs: number[] = [];
  let crc = 0;
  let filled = 0;
  const drain = (): void => {
    md5.update(Buffer.from(Uint32Array.from(crcs.splice(0)).buffer).swap32());
  };
  for await (const bytes of block) {
    for (let at = 0; at < bytes.length;) {
      const piece = bytes.subarray(at, at + BYTES_PER_CRC - filled);
      crc = crc32c(piece, filled === 0 ? 0 : crc);
      at += piece.length;
      filled = (filled + piece.length) % BYTES_PER_CRC;
      if (filled === 0) crcs.push(crc);
    }
    drain();
  }
  if (filled > 0) crcs.push(crc);
  drain();
  return md5.digest();
}

/**
 *     int32 bytes per CRC | int64 CRCs per block | MD5 of the blocks' digests | 4 zero bytes
 *
 * Hadoop digests its whole growing buffer, zeros included: a power of two, and at least 32 bytes.
 */
export function fileChecksum(digests: readonly Buffer[], firstBlockLength: number): FileChecksum {
  const padded = Math.max(32, 2 ** Math.ceil(Math.log2(digests.length * MD5_BYTES)));
  const bytesPerCrc = digests.length > 0 ? BYTES_PER_CRC : 0;
  const crcsPerBlock = digests.length > 1 ? Math.ceil(firstBlockLength / BYTES_PER_CRC) : 0;
  const bytes = Buffer.alloc(32);
  bytes.writeInt32BE(bytesPerCrc);
  bytes.writeBigInt64BE(BigInt(crcsPerBlock), 4);
  createHash("md5")
    .update(Buffer.concat(digests))
    .update(Buffer.alloc(padded - digests.length * MD5_BYTES))
    .digest()
    .copy(bytes, 12);
  return {
    algorithm: `MD5-of-${crcsPerBlock}MD5-of-${bytesPerCrc}${digests.length > 0 ? "CRC32C" : "CRC32"}`,
    bytes: bytes.toString("hex"),
    length: 28,
  };
}
