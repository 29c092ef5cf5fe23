import { HowdahError } from "../../../shared/errors.ts";
import type { SampleStart } from "../../../shared/replay.ts";
import type { InputFile } from "../plan/splits.ts";
import type { ReplayMap } from "./replayer.ts";

const MAX_FILES = 4;

/** The first records of a few files, spread over the input so that a join sees both its sides. */
export function sampleOf(
  files: readonly InputFile[],
  records: number,
  from?: SampleStart,
): ReplayMap[] {
  const filled = files.filter(({ status }) => status.length > 0);
  const count = Math.min(filled.length, MAX_FILES);
  const chosen = from
    ? files.filter(({ status }) => status.path === from.file).slice(0, 1)
    : Array.from(
        { length: count },
        (_, index) => filled[Math.round((index * (filled.length - 1)) / (count - 1 || 1))],
      );
  if (from && chosen.length === 0) {
    throw new HowdahError(
      "invalidInput",
      `${from.file} is not among the job's inputs. Add it, or start from the top.`,
    );
  }
  return chosen.map(({ status: { path, length }, location }, index) => {
    const start = Math.min(from?.splitStart ?? 0, length);
    return {
      index,
      slices: [{ path, start, length: length - start, location }],
      window: { offset: from?.offset ?? 0, skip: 0, take: Math.ceil(records / chosen.length) },
    };
  });
}
