import { ownValue, TASK_GROUP, type Counters } from "./counters.ts";

// On YARN a TypeScript job's records pass through Hadoop in batches, and Hadoop counts the batches.
// The task counts the records, and reports them in a group of its own.

export const RELAY_GROUP = "Howdah records";

export const RELAYED_COUNTERS: readonly string[] = [
  "MAP_OUTPUT_RECORDS",
  "MAP_OUTPUT_BYTES",
  "COMBINE_INPUT_RECORDS",
  "COMBINE_OUTPUT_RECORDS",
  "REDUCE_INPUT_GROUPS",
  "REDUCE_INPUT_RECORDS",
  "REDUCE_OUTPUT_RECORDS",
];

/** Hadoop Streaming cuts a counter's line at commas, and trims it. */
export function escapeCounterName(name: string): string {
  return name.replace(/[%,\p{Cc}]|^ /gu, encodeURIComponent);
}

function unescapeCounterName(name: string): string {
  return name.replace(/%[0-7][\dA-F]|%C2%[89][\dA-F]/g, decodeURIComponent);
}

/** The counters that the job would have had on the embedded engine. Any other job's stay as they are. */
export function withoutRelay(counters: Counters): Counters {
  if (!ownValue(counters, RELAY_GROUP)) return counters;
  const { [RELAY_GROUP]: relayed, ...groups } = counters;
  const unescaped = <Value>(named: Record<string, Value>): [string, Value][] =>
    Object.entries(named).map(([name, value]) => [unescapeCounterName(name), value]);
  return {
    ...Object.fromEntries(
      unescaped(groups).map(([group, values]) => [group, Object.fromEntries(unescaped(values))]),
    ),
    [TASK_GROUP]: { ...groups[TASK_GROUP], ...relayed },
  };
}
