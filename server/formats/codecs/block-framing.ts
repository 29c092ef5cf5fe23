import { messageOf } from "../../../shared/errors.ts";
import { corrupt, cutShort, DamagedData, MAX_BLOCK_BYTES, tooLarge } from "../damaged-data.ts";
import { codecFrom, type Decoder, inPieces, type LoadedCodec } from "./codec.ts";

/** Even incompressible, a piece fits the 256 KiB buffers of Hadoop's decompressors. */
const PIECE_BYTES = 192 * 1024;

/** An algorithm with no framing of its own. */
export interface RawCodec {
  readonly format: string;
  /** How files from the algorithm's own command-line tool begin. */
  readonly toolMagic: number;
  compress(bytes: Buffer): Uint8Array;
  decompress(bytes: Buffer, maxLength: number): Uint8Array;
}

/**
 * Hadoop's BlockCompressorStream. Lengths are 4 bytes, big-endian.
 *
 *     block = uncompressed length, chunk...
 *     chunk = compressed length, compressed bytes
 */
export function blockFramed(raw: RawCodec): LoadedCodec {
  return codecFrom(
    raw.format,
    () => new BlockDecoder(raw),
    (sink) =>
      inPieces(PIECE_BYTES, (piece) => {
        if (piece.length === 0) return sink.write(new Uint8Array(4));
        const compressed = raw.compress(piece);
        const lengths = Buffer.allocUnsafe(8);
        lengths.writeUInt32BE(piece.length, 0);
        lengths.writeUInt32BE(compressed.length, 4);
        sink.write(lengths);
        sink.write(compressed);
      }),
  );
}

class BlockDecoder implements Decoder {
  readonly #raw: RawCodec;
  #pending: Uint8Array[] = [];
  #pendingLength = 0;
  #needed = 4;
  #leftInBlock = 0;

  constructor(raw: RawCodec) {
    this.#raw = raw;
  }

  *push(chunk: Uint8Array): Generator<Uint8Array> {
    this.#pending.push(chunk);
    this.#pendingLength += chunk.length;
    if (this.#pendingLength < this.#needed) return;
    let bytes = Buffer.concat(this.#pending);
    while (bytes.length >= 4) {
      const length = bytes.readUInt32BE();
      this.#checkLength(length);
      this.#needed = this.#leftInBlock === 0 ? 4 : 4 + length;
      if (bytes.length < this.#needed) break;
      if (this.#leftInBlock === 0) this.#leftInBlock = length;
      else yield this.#decode(bytes.subarray(4, this.#needed));
      bytes = bytes.subarray(this.#needed);
      this.#needed = 4;
    }
    this.#pending = [bytes];
    this.#pendingLength = bytes.length;
  }

  end(): void {
    if (this.#pendingLength > 0 || this.#leftInBlock > 0) throw cutShort(this.#raw.format);
  }

  #checkLength(length: number): void {
    const { format, toolMagic } = this.#raw;
    if (length === toolMagic) {
      throw new DamagedData(
        `it is in the ${format} tool's own format, not in Hadoop's ${format} framing, and has to be decompressed first`,
      );
    }
    if (length > MAX_BLOCK_BYTES) throw tooLarge(format);
  }

  #decode(compressed: Buffer): Uint8Array {
    try {
      const bytes = this.#raw.decompress(compressed, this.#leftInBlock);
      this.#leftInBlock -= bytes.length;
      return bytes;
    } catch (error) {
      throw corrupt(this.#raw.format, messageOf(error));
    }
  }
}
