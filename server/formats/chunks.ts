import type { ByteSource } from "../../shared/bytes.ts";
import { HowdahError } from "../../shared/errors.ts";

const SMALL_READ = 64 * 1024;
/** Small enough to stay in the cache, and to be freed by a young collection. */
const LARGE_READ = 256 * 1024;

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function bufferSource(bytes: Uint8Array): ByteSource {
  return {
    length: bytes.length,
    read: (position, length) => Promise.resolve(bytes.subarray(position, position + length)),
  };
}

/**
 * The source from `start` to its end. Up to `wantedEnd`, reads are large and run one ahead of the
 * caller; past it, where a reader only finishes its last record, they are small and on demand.
 */
export async function* chunksOf(
  source: ByteSource,
  start = 0,
  wantedEnd = source.length,
): AsyncGenerator<Uint8Array> {
  const readAt = (position: number): Promise<Uint8Array> => {
    const size = Math.max(SMALL_READ, Math.min(LARGE_READ, wantedEnd - position));
    return source.read(position, Math.min(size, source.length - position));
  };
  let ahead: Promise<Uint8Array> | undefined;
  let settled: Promise<unknown> | undefined;
  try {
    for (let position = start; position < source.length;) {
      const chunk = await (ahead ?? readAt(position));
      if (chunk.length === 0) {
        throw new HowdahError("io", `The file ended early, at byte ${position}. Read it again.`);
      }
      position += chunk.length;
      ahead = position < Math.min(wantedEnd, source.length) ? readAt(position) : undefined;
      settled = ahead?.catch(() => undefined);
      yield chunk;
    }
  } finally {
    // The caller may close the source next.
    await settled;
  }
}

/** A window that slides over a stream of chunks, for parsers that need bytes side by side. */
export class ChunkReader {
  /** Read from the stream, and not yet taken. */
  buffered: Buffer = Buffer.alloc(0);
  /** Where `buffered` starts. */
  position: number;
  readonly #chunks: AsyncIterator<Uint8Array>;

  constructor(chunks: AsyncIterable<Uint8Array>, position = 0) {
    this.#chunks = chunks[Symbol.asyncIterator]();
    this.position = position;
  }

  /** Buffers at least `length` bytes; false if the stream has fewer. */
  async fill(length: number): Promise<boolean> {
    let total = this.buffered.length;
    if (total >= length) return true;
    const parts: Uint8Array[] = total > 0 ? [this.buffered] : [];
    try {
      while (total < length) {
        const next = await this.#chunks.next();
        if (next.done) return false;
        parts.push(next.value);
        total += next.value.length;
      }
      return true;
    } finally {
      this.buffered = parts.length === 1 ? asBuffer(parts[0]) : Buffer.concat(parts, total);
    }
  }

  take(length: number): Buffer {
    const taken = this.buffered.subarray(0, length);
    this.buffered = this.buffered.subarray(length);
    this.position += taken.length;
    return taken;
  }

  /** All that has not been taken. */
  async *rest(): AsyncGenerator<Uint8Array> {
    try {
      while (await this.fill(1)) yield this.take(this.buffered.length);
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}
