import { isUtf8 } from "node:buffer";
import type { ByteRange, ByteSource } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { asBuffer, ChunkReader, chunksOf } from "../chunks.ts";
import type { LoadedCodec } from "../codecs/index.ts";
import { corrupt, inFile } from "../damaged-data.ts";
import { DataInput, takeParsed } from "../data-input.ts";
import { seekMark } from "../sync-marks.ts";
import { FORMAT, readHeader, type SequenceFileHeader, SYNC_ESCAPE } from "./header.ts";
import type { Writable } from "./writables.ts";

const BATCH_BYTES = 64 * 1024;

export interface SequenceFileOptions {
  readonly path: string;
  /** What to do with Text that is not UTF-8. */
  readonly malformed?: "fail" | "replace";
}

export interface RecordBatch {
  readonly records: [unknown, unknown][];
  /** Where the record starts, or its compressed block. */
  readonly offsetOf: (index: number) => number;
  readonly progress: number;
  readonly header: SequenceFileHeader;
}

type Records = Pick<RecordBatch, "records" | "offsetOf">;

/** A split reads from each sync that begins in it to the next. The header's end counts as one. */
export async function* readSequenceFile(
  source: ByteSource,
  range: ByteRange,
  options: SequenceFileOptions,
): AsyncGenerator<RecordBatch> {
  const header = await readHeader(source, options.path);
  const parser = new RecordParser(header, await header.codec?.load(), options);
  const start = Math.max(range.start, header.length);
  const end = range.start + range.length;
  if (start >= end) return;
  const input = new ChunkReader(chunksOf(source, start, end), start);
  try {
    if (start > header.length && !(await seekMark(input, header.sync, end))) return;
    while (await input.fill(1)) {
      const position = input.position;
      const synced = await takeParsed(input, FORMAT, (data) => parser.sync(data));
      if (synced && position >= end) return;
      if (synced && header.compression !== "BLOCK") continue;
      const batch = await takeParsed(input, FORMAT, (data) =>
        header.compression === "BLOCK" ? parser.block(data, position) : parser.run(data, position),
      );
      const progress = Math.min(1, (input.position - range.start) / range.length);
      yield { ...batch, progress, header };
    }
  } catch (error) {
    throw inFile(error, options.path, input.position);
  } finally {
    await input.close();
  }
}

class RecordParser {
  readonly #header: SequenceFileHeader;
  readonly #codec: LoadedCodec | undefined;
  readonly #options: SequenceFileOptions;

  constructor(
    header: SequenceFileHeader,
    codec: LoadedCodec | undefined,
    options: SequenceFileOptions,
  ) {
    this.#header = header;
    this.#codec = codec;
    this.#options = options;
  }

  /** Takes a sync, if one comes next. */
  sync(data: DataInput): boolean {
    const { sync, compression } = this.#header;
    const absent = data.int() !== SYNC_ESCAPE && compression !== "BLOCK";
    data.position = 0;
    if (absent) return false;
    if (!sync.equals(data.take(sync.length))) throw corrupt(FORMAT, "a sync mark is wrong");
    return true;
  }

  /** One record, and then as many as are at hand before the next sync. */
  run(data: DataInput, position: number): Records {
    const records: [unknown, unknown][] = [];
    const offsets: number[] = [];
    do {
      const offset = position + data.position;
      const length = data.int();
      const keyLength = data.int();
      data.position = data.advance(length);
      const key = this.#field(this.#header.key, data, keyLength, offset);
      const values = this.#codec ? this.#decompressed(data.take(length - keyLength)) : data;
      const valueLength = this.#codec ? values.bytes.length : length - keyLength;
      records.push([key, this.#field(this.#header.value, values, valueLength, offset)]);
      offsets.push(offset);
    } while (data.position < BATCH_BYTES && hasWholeRecord(data));
    return { records, offsetOf: (index) => offsets[index] };
  }

  block(data: DataInput, position: number): Records {
    const count = data.vint();
    const stored = Array.from({ length: 4 }, () => data.take(data.vint()));
    const parts = stored.map((bytes) => this.#decompressed(bytes));
    const [keyLengths, keys, valueLengths, values] = parts;
    const records: [unknown, unknown][] = [];
    while (records.length < count) {
      records.push([
        this.#field(this.#header.key, keys, keyLengths.vint(), position),
        this.#field(this.#header.value, values, valueLengths.vint(), position),
      ]);
    }
    if (parts.some((part) => part.position < part.bytes.length)) {
      throw corrupt(FORMAT, "a block holds more records than it says");
    }
    return { records, offsetOf: () => position };
  }

  #decompressed(bytes: Buffer): DataInput {
    const unpacked = this.#codec && bytes.length > 0 ? this.#codec.decompressBlock(bytes) : bytes;
    return new DataInput(asBuffer(unpacked));
  }

  #field(writable: Writable, data: DataInput, length: number, offset: number): unknown {
    const start = data.position;
    let value: unknown;
    try {
      value = writable.read(data);
    } catch {
      // Running out of bytes here is damage: more of the file would not help.
    }
    if (value === undefined || data.position - start !== length) {
      throw corrupt(FORMAT, "a record's lengths do not add up");
    }
    if (typeof value === "string" && value.includes("\uFFFD")) this.#checkText(data, start, offset);
    return value;
  }

  #checkText(data: DataInput, start: number, offset: number): void {
    data.position = start;
    if (isUtf8(data.take(data.vint())) || this.#options.malformed === "replace") return;
    throw new HowdahError(
      "io",
      `The record at offset ${offset} of ${this.#options.path} holds Text that is not valid UTF-8. Set howdah.input.malformed=replace to read bad bytes as U+FFFD.`,
    );
  }
}

function hasWholeRecord({ bytes, position }: DataInput): boolean {
  const room = bytes.length - position - 8;
  return room >= 0 && bytes.readUInt32BE(position) <= room;
}
