import zlib from "node:zlib";
import type { Type } from "avsc";
import type { ByteSource } from "../../../shared/bytes.ts";
import { HowdahError, messageOf } from "../../../shared/errors.ts";
import { asBuffer, ChunkReader, chunksOf } from "../chunks.ts";
import { codecNamed } from "../codecs/index.ts";
import { corrupt, DamagedData, inFile, MAX_BLOCK_BYTES } from "../damaged-data.ts";
import { type DataInput, takeParsed } from "../data-input.ts";
import { seekMark } from "../sync-marks.ts";
import { DatumReader, parseSchema } from "./datums.ts";

//     file  = "Obj" 1, metadata map, mark, block...
//     block = long count, long size, datums (compressed together), mark
const FORMAT = "Avro";
const MAGIC_BYTES = 4;
const MARK_BYTES = 16;
/** Only datums of no bytes at all could be more. */
const MAX_DATUMS_IN_BLOCK = 10_000_000;

export interface AvroFile {
  readonly schema: string;
  readonly type: Type;
  readonly codec: string;
  /** The datums of each block that begins at or after `start`. */
  blocks(start: number): AsyncGenerator<unknown[]>;
}

export async function openAvro(source: ByteSource, path: string): Promise<AvroFile> {
  const input = new ChunkReader(chunksOf(source, 0, 0));
  try {
    const { metadata, mark } = await takeParsed(input, FORMAT, parseHeader);
    const schema = metadata.get("avro.schema") ?? "";
    const codec = metadata.get("avro.codec") ?? "null";
    const type = parseSchema(schema);
    const layout = { type, mark, length: input.position, unpack: await unpacker(codec, path) };
    return { schema, type, codec, blocks: (start) => readBlocks(source, start, layout, path) };
  } catch (error) {
    throw inFile(error, path);
  } finally {
    await input.close();
  }
}

type Unpack = (bytes: Buffer) => Uint8Array;

interface Layout {
  readonly type: Type;
  readonly mark: Buffer;
  readonly length: number;
  readonly unpack: Unpack;
}

async function* readBlocks(
  source: ByteSource,
  start: number,
  layout: Layout,
  path: string,
): AsyncGenerator<unknown[]> {
  const from = Math.max(start, layout.length) - MARK_BYTES;
  const input = new ChunkReader(chunksOf(source, from), from);
  try {
    if (!(await seekMark(input, layout.mark, Infinity))) return;
    input.take(MARK_BYTES);
    while (await input.fill(1)) {
      yield await takeParsed(input, FORMAT, (data) => parseBlock(data, layout));
    }
  } catch (error) {
    throw inFile(error, path, input.position);
  } finally {
    await input.close();
  }
}

function parseHeader(data: DataInput): { metadata: Map<string, string>; mark: Buffer } {
  const metadata = new Map<string, string>();
  const text = (): string => data.take(zigzag(data)).toString();
  data.advance(MAGIC_BYTES);
  for (let count = zigzag(data); count !== 0; count = zigzag(data)) {
    if (count < 0) zigzag(data); // A size in bytes follows a negative count.
    for (let left = Math.abs(count); left > 0; left--) metadata.set(text(), text());
  }
  return { metadata, mark: data.take(MARK_BYTES) };
}

function parseBlock(data: DataInput, { type, mark, unpack }: Layout): unknown[] {
  const count = zigzag(data);
  const stored = data.take(zigzag(data));
  if (!mark.equals(data.take(MARK_BYTES))) throw corrupt(FORMAT, "a sync mark is wrong");
  if (count < 0 || count > MAX_DATUMS_IN_BLOCK) throw corrupt(FORMAT, "a block's count is wrong");
  let reader: DatumReader;
  try {
    reader = new DatumReader(type, asBuffer(unpack(stored)));
  } catch (error) {
    throw error instanceof DamagedData ? error : corrupt(FORMAT, messageOf(error));
  }
  const datums = Array.from({ length: count }, () => reader.next());
  if (!reader.done) throw corrupt(FORMAT, "a block holds more records than it says");
  return datums;
}

function zigzag(data: DataInput): number {
  let value = 0;
  for (let scale = 1; scale < 2 ** 53; scale *= 128) {
    const byte = data.byte();
    value += (byte & 0x7f) * scale;
    if (byte >= 0) return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
  throw corrupt(FORMAT, "a length is too long");
}

async function unpacker(codec: string, path: string): Promise<Unpack> {
  switch (codec) {
    case "null":
      return (bytes) => bytes;
    case "deflate":
      return (bytes) => zlib.inflateRawSync(bytes, { maxOutputLength: MAX_BLOCK_BYTES });
    case "snappy": {
      const { unsnappy } = await import("../codecs/snappy.ts");
      return (bytes) => {
        const unpacked = unsnappy(bytes.subarray(0, -4), MAX_BLOCK_BYTES);
        if (zlib.crc32(unpacked) === bytes.readUInt32BE(bytes.length - 4)) return unpacked;
        throw corrupt(FORMAT, "a checksum is wrong");
      };
    }
    case "bzip2":
    case "zstandard": {
      const loaded = await codecNamed(codec).load();
      return (bytes) => loaded.decompressBlock(bytes);
    }
    default:
      throw new HowdahError(
        "unsupported",
        `${path} is compressed with Avro's ${codec.slice(0, 40)} codec. Write it with deflate, snappy, bzip2 or zstandard.`,
      );
  }
}
