import zlib from "node:zlib";
import type { ByteSink } from "../../../shared/bytes.ts";
import { messageOf } from "../../../shared/errors.ts";
import { ChunkReader } from "../chunks.ts";
import { corrupt, cutShort, MAX_BLOCK_BYTES, tooLarge } from "../damaged-data.ts";
import { type Compressor, inPieces, type LoadedCodec } from "./codec.ts";

const PIECE_BYTES = 1024 * 1024;
const WINDOW_BYTES = 32 * 1024;
const OUTPUT = { chunkSize: 256 * 1024 };
const BLOCK = { maxOutputLength: MAX_BLOCK_BYTES };

type Inflater = zlib.Gunzip | zlib.Inflate;

/** What gzip and zlib put around the same deflate data. */
interface Wrapper {
  readonly header: Uint8Array;
  checksum(bytes: Uint8Array, previous?: number): number;
  trailer(checksum: number, length: number): Uint8Array;
}

const GZIP_WRAPPER: Wrapper = {
  header: Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff),
  checksum: zlib.crc32,
  trailer(checksum, length) {
    const bytes = Buffer.alloc(8);
    bytes.writeUInt32LE(checksum, 0);
    bytes.writeUInt32LE(length >>> 0, 4);
    return bytes;
  },
};

const ZLIB_WRAPPER: Wrapper = {
  header: Uint8Array.of(0x78, 0x9c),
  checksum: adler32,
  trailer: (checksum) => Uint8Array.of(checksum >>> 24, checksum >>> 16, checksum >>> 8, checksum),
};

export const gzip: LoadedCodec = {
  decompress: (chunks) => inflateAll("gzip", chunks, () => zlib.createGunzip(OUTPUT)),
  compressor: (sink) => deflater(sink, GZIP_WRAPPER),
  compressBlock: (bytes) => zlib.gzipSync(bytes),
  decompressBlock: (bytes) => translating("gzip", () => zlib.gunzipSync(bytes, BLOCK)),
};

export const deflate: LoadedCodec = {
  decompress: (chunks) => inflateAll("deflate", chunks, () => zlib.createInflate(OUTPUT)),
  compressor: (sink) => deflater(sink, ZLIB_WRAPPER),
  compressBlock: (bytes) => zlib.deflateSync(bytes),
  decompressBlock: (bytes) => translating("deflate", () => zlib.inflateSync(bytes, BLOCK)),
};

/** Node has no synchronous deflate stream, but pieces that end on a flush join up into one. */
function deflater(sink: ByteSink, wrapper: Wrapper): Compressor {
  let checksum: number | undefined;
  let length = 0;
  let dictionary: Buffer | undefined;
  sink.write(wrapper.header);
  return inPieces(PIECE_BYTES, (piece, last) => {
    const finishFlush = last ? zlib.constants.Z_FINISH : zlib.constants.Z_SYNC_FLUSH;
    sink.write(zlib.deflateRawSync(piece, { ...OUTPUT, dictionary, finishFlush }));
    checksum = wrapper.checksum(piece, checksum);
    length += piece.length;
    if (last) sink.write(wrapper.trailer(checksum, length));
    else dictionary = Buffer.from(piece.subarray(-WINDOW_BYTES));
  });
}

function adler32(bytes: Uint8Array, previous = 1): number {
  const modulus = 65521;
  const bytesBeforeOverflow = 2048;
  let low = previous & 0xffff;
  let high = previous >>> 16;
  for (let index = 0; index < bytes.length;) {
    for (const end = Math.min(bytes.length, index + bytesBeforeOverflow); index < end; index++) {
      low += bytes[index];
      high += low;
    }
    low %= modulus;
    high %= modulus;
  }
  return ((high << 16) | low) >>> 0;
}

/** Node ignores what follows a stream. Here it has to be another stream, or padding of zeros. */
async function* inflateAll(
  format: string,
  chunks: AsyncIterable<Uint8Array>,
  createInflater: () => Inflater,
): AsyncGenerator<Uint8Array> {
  const input = new ChunkReader(chunks);
  try {
    do yield* inflateOne(input, createInflater());
    while (await skipZeros(input));
  } catch (error) {
    throw translate(format, error);
  } finally {
    await input.close();
  }
}

async function* inflateOne(input: ChunkReader, inflater: Inflater): AsyncGenerator<Uint8Array> {
  const feeding = feed(input, inflater).catch((error: Error) => inflater.destroy(error));
  try {
    yield* inflater;
  } catch (error) {
    const undelivered = inflater.read() as Buffer | null;
    if (undelivered) yield undelivered;
    throw error;
  }
  await feeding;
}

async function feed(input: ChunkReader, inflater: Inflater): Promise<void> {
  while (await input.fill(1)) {
    const before = inflater.bytesWritten;
    await new Promise((resolve) => inflater.write(input.buffered, resolve));
    input.take(inflater.bytesWritten - before);
    if (input.buffered.length > 0) return;
  }
  inflater.end();
}

/** False if nothing else follows. */
async function skipZeros(input: ChunkReader): Promise<boolean> {
  while (await input.fill(1)) {
    const first = input.buffered.findIndex((byte) => byte !== 0);
    input.take(first < 0 ? input.buffered.length : first);
    if (first >= 0) return true;
  }
  return false;
}

function translating(format: string, inflate: () => Uint8Array): Uint8Array {
  try {
    return inflate();
  } catch (error) {
    throw translate(format, error);
  }
}

function translate(format: string, error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "Z_BUF_ERROR") return cutShort(format);
  if (code === "ERR_BUFFER_TOO_LARGE") return tooLarge(format);
  return code?.startsWith("Z_") ? corrupt(format, messageOf(error)) : error;
}
