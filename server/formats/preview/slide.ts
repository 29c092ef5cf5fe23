import { HowdahError } from "../../../shared/errors.ts";
import type { PreviewPosition } from "../../../shared/preview.ts";
import { DamagedData } from "../damaged-data.ts";

const SEARCH_SECONDS = 8;
/** Usually holds the start of a block of any format that has them. */
const TAIL_BYTES = 1536 * 1024;

/** Consecutive batches of bytes or rows. */
export interface Slice<Batch> {
  readonly batches: Batch[];
  readonly origin: number;
  /** The index of the first item, counted from the origin. */
  readonly start: number;
  readonly atEnd: boolean;
  readonly problem?: string;
}

/** The index after the last item that a page of `size` items could hold. */
export function wantedEnd({ offset = 0, before }: PreviewPosition, size: number): number {
  return before === "end" ? Infinity : (before ?? offset + size);
}

/** Of the items up to `reached`, those that make the page. Past the end, it is the last page. */
export function pageBounds(
  { offset = 0, before }: PreviewPosition,
  size: number,
  reached: number,
): [start: number, end: number] {
  const end = Math.min(reached, wantedEnd({ offset, before }, size));
  return [before === undefined && offset < end ? offset : Math.max(0, end - size), end];
}

/** Reads a stream up to item `end`, keeping only the batches that hold the last `size` items. */
export async function slide<Batch extends { readonly length: number }>(
  stream: AsyncIterable<Batch>,
  end: number,
  size: number,
): Promise<Slice<Batch>> {
  const deadline = Date.now() + SEARCH_SECONDS * 1000;
  const batches: Batch[] = [];
  let start = 0;
  let reached = 0;
  const slice = (atEnd: boolean, problem?: string): Slice<Batch> => {
    return { batches, origin: 0, start, atEnd, problem };
  };
  try {
    for await (const batch of stream) {
      batches.push(batch);
      reached += batch.length;
      while (start + batches[0].length < Math.min(end, reached) - size) {
        start += batches.shift()!.length;
      }
      if (reached > end) return slice(false);
      if (Date.now() > deadline) {
        const problem = `This file can only be decoded in order, and ${SEARCH_SECONDS} seconds reached this far. Use howdah dfs -text to read all of it.`;
        return slice(false, problem);
      }
    }
    return slice(true);
  } catch (error) {
    if (!(error instanceof HowdahError) || reached === 0) throw error;
    const truncated = error instanceof DamagedData && error.truncated;
    return slice(
      true,
      truncated ? "This file is cut short. What could be read is shown." : error.message,
    );
  }
}

/** For files of blocks: slides from the position's origin, or for the tail from near the end. */
export async function slideFromOrigin<Batch extends { readonly length: number }>(
  streamFrom: (origin: number) => AsyncIterable<Batch>,
  fileLength: number,
  position: PreviewPosition,
  end: number,
  size: number,
): Promise<Slice<Batch>> {
  let origin =
    position.before === "end"
      ? Math.max(0, fileLength - TAIL_BYTES)
      : Math.min(position.origin ?? 0, fileLength);
  for (let step = TAIL_BYTES; ; step *= 2) {
    try {
      const slice = await slide(streamFrom(origin), end, size);
      if (origin === 0 || slice.batches.some(({ length }) => length > 0))
        return { ...slice, origin };
    } catch (error) {
      if (origin === 0 || !(error instanceof DamagedData && error.truncated)) throw error;
    }
    // No whole block begins after this origin.
    origin = Math.max(0, origin - step);
  }
}
