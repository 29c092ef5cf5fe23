import type { BlockBuilder } from "./block-builder.ts";

/** Keeps the values of a KeyTable's keys, with the help of each entry's payload. */
export interface ValueStore {
  readonly bytesUsed: number;
  /** Takes the value of the key staged at `index`. Gives its size in Hadoop. */
  stage(index: number, value: unknown): number;
  /** Joins the staged values to the entries that the table has just found. */
  attach(count: number): void;
  /** Readies the values to be drained, in this order of entries. Gives their number. */
  arrange(sortedEntries: Int32Array): number;
  /** Adds the entry's next values to an open fragment. Tells whether those were its last. */
  drain(entry: number, block: BlockBuilder): boolean;
  clear(): void;
}
