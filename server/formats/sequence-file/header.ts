import type { ByteSource } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { ChunkReader, chunksOf } from "../chunks.ts";
import { type Codec, CODECS, codecNamed } from "../codecs/index.ts";
import { inFile } from "../damaged-data.ts";
import { type DataInput, takeParsed } from "../data-input.ts";
import { READABLE_CLASSES, simpleName, type Writable } from "./writables.ts";

//     file   = header, (sync | record)...   or   header, (sync, block)...
//     header = "SEQ" 6, key class, value class, compressed?, in blocks?, [codec], metadata, mark
//     sync   = int -1, mark
//     record = int length, int key length, key, value (compressed on its own, if at all)
//     block  = vint count, then key lengths, keys, value lengths, values: each vint size, compressed
export const FORMAT = "SequenceFile";
export const MAGIC = Buffer.from("SEQ\x06");
export const MARK_BYTES = 16;
export const SYNC_ESCAPE = -1;

export type Compression = "NONE" | "RECORD" | "BLOCK";

export interface SequenceFileHeader {
  readonly key: Writable;
  readonly value: Writable;
  readonly compression: Compression;
  readonly codec: Codec | undefined;
  /** The escape and the file's mark. */
  readonly sync: Buffer;
  readonly length: number;
}

export function isSequenceFile(head: Uint8Array): boolean {
  return MAGIC.equals(head.subarray(0, MAGIC.length));
}

export function syncOf(mark: Uint8Array): Buffer {
  return Buffer.concat([Buffer.alloc(4, SYNC_ESCAPE), mark]);
}

export async function readHeader(source: ByteSource, path: string): Promise<SequenceFileHeader> {
  const input = new ChunkReader(chunksOf(source, 0, 0));
  try {
    await input.fill(MAGIC.length);
    if (!isSequenceFile(input.buffered)) {
      throw new HowdahError("io", `${path} is not a SequenceFile. Read it as text instead.`);
    }
    return await takeParsed(input, FORMAT, (data) => parseHeader(data, path));
  } catch (error) {
    throw inFile(error, path);
  } finally {
    await input.close();
  }
}

function parseHeader(data: DataInput, path: string): SequenceFileHeader {
  data.advance(MAGIC.length);
  const key = writableNamed(data.text(), path);
  const value = writableNamed(data.text(), path);
  const compressed = data.byte() !== 0;
  const inBlocks = data.byte() !== 0;
  const codec = compressed ? codecOf(data.text(), path) : undefined;
  for (let metadata = 2 * data.int(); metadata > 0; metadata--) data.text();
  const sync = syncOf(data.take(MARK_BYTES));
  const compression = !compressed ? "NONE" : inBlocks ? "BLOCK" : "RECORD";
  return { key, value, compression, codec, sync, length: data.position };
}

function writableNamed(className: string, path: string): Writable {
  const found = READABLE_CLASSES.find((known) => known.className === className);
  if (found) return found;
  const choices = READABLE_CLASSES.map((known) => simpleName(known.className)).join(", ");
  throw new HowdahError(
    "unsupported",
    `${path} holds ${className.slice(0, 200)}, which only its own Java class can read. Write it with one of ${choices}.`,
  );
}

function codecOf(className: string, path: string): Codec {
  try {
    return codecNamed(className);
  } catch {
    const choices = CODECS.map((codec) => codec.name).join(", ");
    throw new HowdahError(
      "unsupported",
      `${path} is compressed with ${className.slice(0, 200)}. Write it with one of ${choices}.`,
    );
  }
}
