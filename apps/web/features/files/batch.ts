import { HowdahError, messageOf } from "../../../../shared/errors.ts";
import type { PathOutcome } from "../../../../shared/storage-api.ts";
import { MAX_ROWS, type Move } from "../../lib/files/api.ts";
import { refreshFiles } from "../../lib/files/queries.ts";
import { formatNumber } from "../../lib/format.ts";
import { Store } from "../../lib/store.ts";

/** How far the running change has come, for the status line. */
export const batchProgress = new Store<{ done: number; total: number } | undefined>(undefined);

/**
 * Changes items a request at a time, and goes on past one that fails. `onDone` is given the outcomes
 * of those that worked, if any did. Then the first failure is thrown, with a count of them all.
 */
export async function changeInBatches<Item>(
  items: readonly Item[],
  request: (batch: Item[]) => Promise<PathOutcome[]>,
  onDone?: (results: Move[]) => void,
  size: number = MAX_ROWS,
): Promise<void> {
  const results: Move[] = [];
  const failures: unknown[] = [];
  for (let done = 0; done < items.length; done += size) {
    batchProgress.set({ done, total: items.length });
    const batch = items.slice(done, done + size);
    try {
      for (const { from, to = from, error } of await request(batch)) {
        if (error === undefined) results.push({ from, to });
        else failures.push(error);
      }
    } catch (error) {
      failures.push(...batch.map(() => error));
    }
  }
  batchProgress.set(undefined);
  await refreshFiles();

  if (results.length > 0) onDone?.(results);
  if (failures.length === 0) return;
  const count =
    items.length > 1
      ? `${formatNumber(failures.length)} of ${formatNumber(items.length)} failed. `
      : "";
  throw new HowdahError("io", count + messageOf(failures[0]));
}
