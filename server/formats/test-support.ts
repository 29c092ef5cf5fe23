import type { ByteRange, ByteSink } from "../../shared/bytes.ts";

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
