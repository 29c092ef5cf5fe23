import type { ByteSink } from "../../../shared/bytes.ts";
import { MAX_BLOCK_BYTES, tooLarge } from "../damaged-data.ts";

export interface Codec {
  readonly name: string;
  /** With its dot: ".gz". */
  readonly extension: string;
  readonly className: string;
  readonly splittable: boolean;
  readonly load: () => Promise<LoadedCodec>;
}

export interface Compressor extends ByteSink {
  end(): void;
}

/** Decompressing throws `DamagedData`, after giving what could be read. */
export interface LoadedCodec {
  decompress(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
  /** Writes one stream in bounded memory. */
  compressor(sink: ByteSink): Compressor;
  /** One whole stream, as SequenceFiles and map output hold them. */
  compressBlock(bytes: Uint8Array): Uint8Array;
  decompressBlock(bytes: Uint8Array): Uint8Array;
}

/** Takes a stream piece by piece, without waiting, so that it serves streams and blocks alike. */
export interface Decoder {
  push(bytes: Uint8Array): Iterable<Uint8Array>;
  /** Throws if the stream is not complete. */
  end(): void;
  free?(): void;
}

export function codecFrom(
  format: string,
  createDecoder: () => Decoder,
  compressor: (sink: ByteSink) => Compressor,
): LoadedCodec {
  return {
    compressor,
    async *decompress(chunks) {
      const decoder = createDecoder();
      try {
        for await (const chunk of chunks) yield* decoder.push(chunk);
        decoder.end();
      } finally {
        decoder.free?.();
      }
    },
    compressBlock(bytes) {
      const parts: Uint8Array[] = [];
      const stream = compressor({ write: (part) => parts.push(part) });
      stream.write(bytes);
      stream.end();
      return Buffer.concat(parts);
    },
    decompressBlock(bytes) {
      const decoder = createDecoder();
      try {
        const parts: Uint8Array[] = [];
        let total = 0;
        for (const part of decoder.push(bytes)) {
          total += part.length;
          if (total > MAX_BLOCK_BYTES) throw tooLarge(format);
          parts.push(part);
        }
        decoder.end();
        return parts.length === 1 ? parts[0] : Buffer.concat(parts, total);
      } finally {
        decoder.free?.();
      }
    },
  };
}

/** Regroups writes into pieces of `size` bytes. The last is shorter, and empty if all were. */
export function inPieces(
  size: number,
  compress: (piece: Buffer, last: boolean) => void,
): Compressor {
  let piece = Buffer.alloc(0);
  let filled = 0;
  return {
    write(bytes) {
      const needed = Math.min(size, filled + bytes.length);
      if (needed > piece.length) piece = Buffer.concat([piece], Math.min(size, 2 * needed));
      for (let from = 0; from < bytes.length;) {
        if (filled === size) {
          compress(piece, false);
          filled = 0;
        }
        const part = bytes.subarray(from, from + size - filled);
        piece.set(part, filled);
        filled += part.length;
        from += part.length;
      }
    },
    end: () => compress(piece.subarray(0, filled), true),
  };
}
