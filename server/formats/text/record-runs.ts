import { HowdahError } from "../../../shared/errors.ts";
import type { ChunkReader } from "../chunks.ts";
import type { Delimiter } from "./delimiter.ts";

/** Small enough that a run's lines are dropped before the collector would have to move them. */
const RUN_BYTES = 64 * 1024;
const MAX_RECORD_MIB = 128;
const MAX_WINDOW = MAX_RECORD_MIB * 1024 * 1024;

/** Whole records, each with its delimiter, save perhaps the file's last. */
export interface RecordRun {
  readonly bytes: Buffer;
  readonly offset: number;
}

/** Where the next split starts. It is read anew after each fill, as bzip2 learns it late. */
interface Boundary {
  readonly end: number;
}

/** Drops the record that the split before has read. False if the split holds no other. */
export async function skipFirstRecord(
  input: ChunkReader,
  delimiter: Delimiter,
  boundary: Boundary,
): Promise<boolean> {
  const size = RUN_BYTES + delimiter.reach;
  while (input.position < boundary.end) {
    const more = await input.fill(size);
    const window = input.buffered.subarray(0, size);
    const end = delimiter.ends(window).at(0);
    if (end !== undefined && (end < window.length || !more)) {
      input.take(end);
      return input.position - delimiter.reach < boundary.end;
    }
    if (!more) break;
    input.take(RUN_BYTES);
  }
  return false;
}

/** Hadoop's rule: a split reads each record whose preceding delimiter begins inside the split. */
export async function* recordRuns(
  input: ChunkReader,
  delimiter: Delimiter,
  boundary: Boundary,
  path: string,
): AsyncGenerator<RecordRun> {
  for (let size = RUN_BYTES; ;) {
    const more = await input.fill(size);
    const offset = input.position;
    const window = input.buffered.subarray(0, size);
    const whole = more ? delimiter.lastEnd(window) : window.length;
    const firstForeign = boundary.end + delimiter.reach - offset;
    const cut =
      whole < firstForeign
        ? undefined
        : delimiter.ends(window.subarray(0, whole)).find((end) => end >= firstForeign);
    if (whole > 0) yield { bytes: input.take(cut ?? whole), offset };
    if (cut !== undefined || !more) return;
    if (whole === 0 && size >= MAX_WINDOW) {
      throw new HowdahError(
        "io",
        `The record at offset ${offset} of ${path} is longer than the limit of ${MAX_RECORD_MIB} MiB. If its records are not lines, set textinputformat.record.delimiter.`,
      );
    }
    size = whole > 0 ? RUN_BYTES : size * 2;
  }
}
