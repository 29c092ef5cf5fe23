import type { Pair, TracedGroup, TracedLine, TracedRecord } from "../../../shared/replay.ts";

/** How one attempt of a replay differs from an ordinary one. */
export interface Probe {
  /** The records that a map takes: some from a byte offset on, after skipping a few. */
  readonly window?: { readonly offset: number; readonly skip: number; readonly take: number };
  /** How often the combiner runs, if there is one. */
  readonly combines: 0 | 1 | 2;
  /** A map's records reach the sort last first, which reverses each key's values. */
  readonly reverses?: boolean;
  /** Only records of this group, in hex, leave the map. */
  readonly group?: string;
  /** Looks for this line of output. */
  readonly row?: string;
  /** How many items of each stage to keep, and how many output lines. */
  readonly keep: number;
  readonly keepLines: number;
}

/** An Excerpt that is still being filled. */
export interface Kept<Item> {
  readonly items: Item[];
  total: number;
}

export function kept<Item>(): Kept<Item> {
  return { items: [], total: 0 };
}

/** Counts an item, but makes it only if there is room. */
export function keep<Item>(list: Kept<Item>, limit: number, make: () => Item): void {
  if (list.items.length < limit) list.items.push(make());
  list.total += 1;
}

export interface FoundGroup {
  /** The group's key bytes, in hex. */
  readonly group: string;
  readonly key: string;
  /** Reduce wrote that very line for it. Otherwise the line only starts like what it wrote. */
  readonly isExact: boolean;
}

/** What one attempt saw. */
export interface TaskTrace {
  readonly hasCombiner: boolean;
  readonly records: Kept<TracedRecord>;
  readonly writes: Kept<Pair>;
  readonly groups: Kept<TracedGroup>;
  /** Those that a map has records for. */
  partitions: number[];
  readonly lines: Kept<TracedLine>;
  found?: FoundGroup;
}
