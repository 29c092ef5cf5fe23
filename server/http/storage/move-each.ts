import { HowdahError } from "../../../shared/errors.ts";
import type { MoveOutcome } from "../../../shared/storage-api.ts";
import { inLanes } from "../../fs/concurrency.ts";
import { pacer } from "../../fs/pacer.ts";

export const MAX_MOVES = 1_000_000;
/** So many share one commit. */
const MOVES_AT_ONCE = 50;

/** `move` gives the new path. One that is refused does not stop the others. */
export async function moveEach(
  sources: readonly string[],
  move: (from: string, index: number) => Promise<string>,
): Promise<MoveOutcome[]> {
  const outcomes = Array<MoveOutcome>(sources.length);
  const pace = pacer();
  await inLanes([...sources.keys()], MOVES_AT_ONCE, async (index) => {
    const from = sources[index];
    try {
      outcomes[index] = { from, to: await move(from, index) };
    } catch (error) {
      if (!(error instanceof HowdahError)) throw error;
      outcomes[index] = { from, error: error.message };
      await pace();
    }
  });
  return outcomes;
}
