import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import type { PathOutcome } from "../../../shared/storage-api.ts";
import { inLanes } from "../../fs/concurrency.ts";
import { pacer } from "../../fs/pacer.ts";
import { absolutePath } from "./browse-routes.ts";

export const MAX_CHANGES = 1_000_000;
/** So many share one commit. */
const CHANGES_AT_ONCE = 50;

export const manyPaths: z.ZodType<string[]> = z.array(absolutePath).max(MAX_CHANGES);

/** `change` gives the new path, if there is one. One that is refused does not stop the others. */
export async function changeEach(
  paths: readonly string[],
  change: (from: string, index: number) => Promise<string | void>,
  lanes: number = CHANGES_AT_ONCE,
): Promise<PathOutcome[]> {
  const outcomes = Array<PathOutcome>(paths.length);
  const pace = pacer();
  await inLanes([...paths.keys()], lanes, async (index) => {
    const from = paths[index];
    try {
      outcomes[index] = { from, to: (await change(from, index)) ?? undefined };
    } catch (error) {
      if (!(error instanceof HowdahError)) throw error;
      outcomes[index] = { from, error: error.message };
    }
    await pace();
  });
  return outcomes;
}
