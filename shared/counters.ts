/** Counter values by group name, then counter name, as `howdah run --json` prints them. */
export type Counters = Record<string, Record<string, number>>;

export const FILE_SYSTEM_GROUP = "org.apache.hadoop.mapreduce.FileSystemCounter";
export const JOB_GROUP = "org.apache.hadoop.mapreduce.JobCounter";
export const TASK_GROUP = "org.apache.hadoop.mapreduce.TaskCounter";
export const INPUT_FORMAT_GROUP = "org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter";
export const OUTPUT_FORMAT_GROUP = "org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter";
export const SHUFFLE_ERRORS_GROUP = "Shuffle Errors";

/** Display names by group name; `counters` has them by counter name. */
export type CounterNames = Record<
  string,
  { readonly displayName: string; readonly counters: Record<string, string> }
>;

/** Jobs name their own counters, so a name may be one that every object has, like "constructor". */
export function ownValue<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  name: string,
): Value | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

export function counterValue(
  counters: Counters | undefined,
  group: string,
  name: string,
): number | undefined {
  return ownValue(ownValue(counters, group), name);
}

/** Adds counters up, but keeps the largest of each peak, as Hadoop does. */
export function sumCounters(parts: Iterable<Counters>): Counters {
  const groups = new Map<string, Map<string, { sum: number; isPeak: boolean }>>();
  for (const part of parts) {
    for (const group in part) {
      const values = part[group];
      const tallies = groups.get(group) ?? groups.set(group, new Map()).get(group)!;
      for (const name in values) {
        const [tally, value] = [tallies.get(name), values[name]];
        if (tally) tally.sum = tally.isPeak ? Math.max(tally.sum, value) : tally.sum + value;
        else
          tallies.set(name, { sum: value, isPeak: group === TASK_GROUP && name.endsWith("_MAX") });
      }
    }
  }
  return Object.fromEntries(
    Array.from(groups, ([group, tallies]) => [
      group,
      Object.fromEntries(Array.from(tallies, ([name, { sum }]) => [name, sum])),
    ]),
  );
}
