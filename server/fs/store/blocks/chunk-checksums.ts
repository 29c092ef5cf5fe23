import { crc32c } from "../../crc32c.ts";

export const CHUNK_BYTES = 64 * 1024;

/** Works out the CRC32C of each chunk of a block, as its bytes go by. */
export class ChunkChecksums {
  length: number;
  readonly #crcs: number[];

  /** Goes on from a block that has bytes already, if one is given. */
  constructor(start = { length: 0, checksums: "" }) {
    this.length = start.length;
    this.#crcs = decodeChecksums(start.checksums);
  }

  add(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length;) {
      const filled = this.length % CHUNK_BYTES;
      const piece = bytes.subarray(at, at + CHUNK_BYTES - filled);
      this.#crcs.push(crc32c(piece, filled === 0 ? 0 : this.#crcs.pop()));
      at += piece.length;
      this.length += piece.length;
    }
  }

  encode(): string {
    const bytes = Buffer.allocUnsafe(this.#crcs.length * 4);
    this.#crcs.forEach((crc, index) => bytes.writeUInt32BE(crc, index * 4));
    return bytes.toString("base64");
  }
}

export function decodeChecksums(encoded: string): number[] {
  const bytes = Buffer.from(encoded, "base64");
  return Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32BE(index * 4));
}
