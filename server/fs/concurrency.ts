/** Gives each item with its work, in order, having started that of the next few as well. */
export function* ahead<Item, Result>(
  items: Iterable<Item>,
  count: number,
  start: (item: Item) => Promise<Result>,
): Generator<[Item, Promise<Result>]> {
  const started: [Item, Promise<Result>][] = [];
  for (const item of items) {
    const result = start(item);
    // A failure waits for its turn, or is dropped if the caller stops before it.
    result.catch(() => {});
    if (started.push([item, result]) === count) yield started.shift()!;
  }
  yield* started;
}

/**
 * Works on several items at once. Those that an item gives, such as a folder's children, come next.
 * After a failure no more are started, and it is thrown once all work has stopped.
 */
export function inLanes<Item>(
  items: readonly Item[],
  lanes: number,
  work: (item: Item) => Promise<readonly Item[] | void>,
): Promise<void> {
  const waiting = items.toReversed();
  const failures: unknown[] = [];
  let busy = 0;
  return new Promise((resolve, reject) => {
    const run = async (item: Item): Promise<void> => {
      busy += 1;
      try {
        for (const next of ((await work(item)) ?? []).toReversed()) waiting.push(next);
      } catch (error) {
        failures.push(error);
      }
      busy -= 1;
      fill();
    };
    const fill = (): void => {
      while (busy < lanes && waiting.length > 0 && failures.length === 0) void run(waiting.pop()!);
      if (busy > 0) return;
      if (failures.length > 0) reject(failures[0]);
      else resolve();
    };
    fill();
  });
}
