import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import avro from "avsc";
import type { ByteRange, ByteSink } from "../../shared/bytes.ts";
import { codecNamed } from "./codecs/index.ts";
import { SequenceFileWriter, type SequenceFileWriterOptions } from "./sequence-file/writer.ts";

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function* inChunks(bytes: Uint8Array, size: number): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export function written(write: (sink: ByteSink) => void): Buffer {
  const parts: Buffer[] = [];
  write({ write: (bytes) => parts.push(Buffer.from(bytes)) });
  return Buffer.concat(parts);
}

export function rangesOf(length: number, size: number): ByteRange[] {
  return Array.from({ length: Math.max(1, Math.ceil(length / size)) }, (_, index) => ({
    start: index * size,
    length: Math.min(size, length - index * size),
  }));
}

/** The same hard-to-compress lines each time. */
export function numberedLines(count: number): string[] {
  return Array.from(
    { length: count },
    (_, index) => `${index} 行 ${(Math.imul(index, 2654435761) >>> 0).toString(36)}`,
  );
}

export async function sequenceFileOf(
  records: Iterable<readonly [unknown, unknown]>,
  options: Partial<Omit<SequenceFileWriterOptions, "codec">> & { codec?: string } = {},
): Promise<Buffer> {
  const { className, load } = codecNamed(options.codec ?? "deflate");
  const codec = { className, loaded: await load() };
  return written((sink) => {
    const defaults = { keyClass: "text", valueClass: "long", compression: "NONE" } as const;
    const writer = new SequenceFileWriter(sink, { ...defaults, ...options, codec });
    for (const [key, value] of records) writer.append(key, value);
    writer.end();
  });
}

export function avroFileOf(
  schema: avro.Schema,
  datums: Iterable<unknown>,
  codec = "null",
): Promise<Buffer> {
  const encoder = new avro.streams.BlockEncoder(schema, { codec, blockSize: 2000 });
  return buffer(Readable.from(datums).pipe(encoder));
}
