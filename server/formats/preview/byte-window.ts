import type { ByteSource } from "../../../shared/bytes.ts";
import type { PreviewExtent, PreviewPosition } from "../../../shared/preview.ts";
import { asBuffer, chunksOf } from "../chunks.ts";
import type { Codec } from "../codecs/index.ts";
import { inFile } from "../damaged-data.ts";
import { slide, slideFromOrigin } from "./slide.ts";

export interface ByteWindow extends Pick<PreviewExtent, "origin" | "start" | "total" | "seeks"> {
  readonly bytes: Buffer;
  /** Nothing readable follows `bytes`. */
  readonly atEnd: boolean;
  readonly problem?: string;
}

/** A file as its uncompressed bytes. */
export interface StreamFile {
  readonly source: ByteSource;
  readonly path: string;
  readonly codec: Codec | undefined;
}

/** At least the `size` bytes before `end`, or before the file's end if that comes first. */
export async function readWindow(
  { source, path, codec }: StreamFile,
  position: PreviewPosition,
  end: number,
  size: number,
): Promise<ByteWindow> {
  if (!codec) {
    const stop = Math.min(end, source.length);
    const start = Math.max(0, stop - size);
    const bytes = asBuffer(await source.read(start, stop - start));
    const total = source.length;
    return { bytes, origin: 0, start, total, atEnd: stop === total, seeks: "offset" };
  }
  async function* decompressed(origin: number): AsyncGenerator<Uint8Array> {
    try {
      if (origin === 0) return yield* (await codec!.load()).decompress(chunksOf(source));
      const { blocksFrom, decodeBlock } = await import("../codecs/bzip2.ts");
      for await (const block of blocksFrom(source, origin)) yield decodeBlock(block);
    } catch (error) {
      throw inFile(error, path);
    }
  }
  const { batches, ...slice } = codec.splittable
    ? await slideFromOrigin(decompressed, source.length, position, end, size)
    : await slide(decompressed(0), end, size);
  const bytes = Buffer.concat(batches);
  const total = slice.atEnd && slice.origin === 0 ? slice.start + bytes.length : undefined;
  return { ...slice, bytes, total, seeks: codec.splittable ? "origin" : undefined };
}
