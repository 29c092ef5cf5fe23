import { HowdahError, messageOf } from "../../../../shared/errors.ts";
import { refreshFiles } from "../../lib/files/queries.ts";
import { formatNumber } from "../../lib/format.ts";
import { Store } from "../../lib/store.ts";

const REQUESTS_AT_ONCE = 8;

/** How far the running change has come, for the status line. */
export const batchProgress = new Store<{ done: number; total: number } | undefined>(undefined);

/**
 * Changes items a batch at a time, and goes on past one that fails. `onDone` is given the results
 * of those that worked, if any did. Then the first failure is thrown, with a count of them all.
 */
export async function changeInBatches<Item, Result>(
  items: readonly Item[],
  size: number,
  change: (batch: Item[]) => Promise<PromiseSettledResult<Result>[]>,
  onDone?: (results: Result[]) => void,
): Promise<void> {
  const results: Result[] = [];
  const failures: unknown[] = [];
  for (let done = 0; done < items.length; done += size) {
    batchProgress.set({ done, total: items.length });
    const batch = items.slice(done, done + size);
    const outcomes = await change(batch).catch((reason: unknown) =>
      batch.map(() => ({ status: "rejected" as const, reason })),
    );
    for (const outcome of outcomes) {
      if (outcome.status === "fulfilled") results.push(outcome.value);
      else failures.push(outcome.reason);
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

/** As `changeInBatches`, for a change that takes a request for each item. */
export function changeEach<Item, Result>(
  items: readonly Item[],
  change: (item: Item) => Promise<Result>,
  onDone?: (results: Result[]) => void,
): Promise<void> {
  return changeInBatches(
    items,
    REQUESTS_AT_ONCE,
    (batch) => Promise.allSettled(batch.map(change)),
    onDone,
  );
}
