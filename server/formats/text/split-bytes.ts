import type { ByteRange, ByteSource } from "../../../shared/bytes.ts";
import { chunksOf } from "../chunks.ts";
import type { Codec } from "../codecs/index.ts";

/** Uncompressed bytes from a split's start to the end of the file. */
export interface SplitBytes {
  readonly chunks: AsyncIterable<Uint8Array>;
  /** The offset of the first byte. */
  readonly start: number;
  /** The offset where the next split starts. For bzip2 it is Infinity until that is reached. */
  end: number;
  /** How far into the file the given offset is. */
  filePosition(offset: number): number;
}

export function plainSplit(source: ByteSource, start: number, end: number): SplitBytes {
  return { chunks: chunksOf(source, start, end), start, end, filePosition: (offset) => offset };
}

export function wholeFile(source: ByteSource, codec: Codec | undefined): SplitBytes {
  let position = 0;
  async function* stored(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunksOf(source)) {
      yield chunk;
      position += chunk.length;
    }
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* codec ? (await codec.load()).decompress(stored()) : stored();
  }
  return { chunks: chunks(), start: 0, end: Infinity, filePosition: () => position };
}

/** A split owns the blocks whose marks begin in it; the first split always owns the first block. */
export function bzip2Split(source: ByteSource, range: ByteRange): SplitBytes {
  const firstMark = 4;
  const from = range.start === 0 ? 0 : Math.max(range.start, firstMark + 1);
  const to = Math.max(range.start + range.length, firstMark + 1);
  let position = range.start;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const { blocksFrom, decodeBlock } = await import("../codecs/bzip2.ts");
    let offset = range.start;
    for await (const block of blocksFrom(source, from)) {
      if (block.position >= to) {
        if (from > 0 && offset === range.start) return;
        split.end = Math.min(split.end, offset);
      }
      position = block.position;
      const bytes = decodeBlock(block);
      offset += bytes.length;
      yield bytes;
    }
  }
  const split = {
    chunks: chunks(),
    start: range.start,
    end: Infinity,
    filePosition: () => position,
  };
  return split;
}
