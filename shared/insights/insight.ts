import type { HotKey } from "../job-events.ts";

export type InsightKind =
  | "memoryKill"
  | "counterMismatch"
  | "skew"
  | "unsplittableInput"
  | "straggler"
  | "garbageCollection"
  | "repeatedSpills"
  | "missingCombiner"
  | "uselessCombiner"
  | "tinyTasks"
  | "emptyReducers";

/** Something that went wrong in a job, or cost it time. */
export interface Insight {
  readonly kind: InsightKind;
  readonly title: string;
  /** What was measured. */
  readonly evidence: string;
  readonly fix: string;
  /** The task that shows it best. */
  readonly taskId?: string;
  readonly hotKeys?: readonly HotKey[];
  /** Where the fix is a matter of configuration, the values that make it. */
  readonly settings?: Readonly<Record<string, string | number | boolean>>;
}
