import type { ChunkReader } from "./chunks.ts";

/** Moves to the next `mark` that begins before `end`. False if there is none. */
export async function seekMark(
  input: ChunkReader,
  mark: Uint8Array,
  end: number,
): Promise<boolean> {
  while (input.position < end && (await input.fill(mark.length))) {
    const at = input.buffered.indexOf(mark);
    input.take(at < 0 ? input.buffered.length - mark.length + 1 : at);
    if (at >= 0) return input.position < end;
  }
  return false;
}
