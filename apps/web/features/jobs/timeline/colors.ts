import type { Phase } from "../../../../../shared/job-events.ts";

/** What a stretch of an attempt is drawn as: its phase, or how it came to nothing. */
export type Stretch = Phase | "FAILED" | "KILLED";

export const PHASE_COLORS: Record<Stretch, string> = {
  MAP: "var(--hd-chart-1)",
  SHUFFLE: "var(--hd-chart-5)",
  SORT: "var(--hd-chart-2)",
  REDUCE: "var(--hd-chart-3)",
  FAILED: "var(--hd-chart-4)",
  KILLED: "var(--hd-border-strong)",
};

export const PHASE_LABELS: Record<Stretch, string> = {
  MAP: "Map",
  SHUFFLE: "Shuffle",
  SORT: "Sort and merge",
  REDUCE: "Reduce",
  FAILED: "Failed",
  KILLED: "Killed",
};
