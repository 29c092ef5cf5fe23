import { COUNTER_CATALOGUE } from "../../../shared/counter-catalogue.ts";
import {
  type CounterNames,
  type Counters,
  FILE_SYSTEM_GROUP,
  JOB_GROUP,
  TASK_GROUP,
} from "../../../shared/counters.ts";
import type { CounterTotals, ExactCounter } from "../../../shared/job-events.ts";
import { withoutRelay } from "../../../shared/relayed-counters.ts";
import type { JhistCounters } from "./jhist-records.ts";

/** Hadoop renames these groups as it reads them. */
const OLD_GROUPS = new Map([
  ["org.apache.hadoop.mapred.Task$Counter", TASK_GROUP],
  ["org.apache.hadoop.mapred.JobInProgress$Counter", JOB_GROUP],
  ["FileSystemCounters", FILE_SYSTEM_GROUP],
]);

export function countersOf(counters: JhistCounters | null | undefined): Counters {
  return withoutRelay(
    Object.fromEntries(
      (counters?.groups ?? []).map(({ name, counts }) => [
        OLD_GROUPS.get(name) ?? name,
        Object.fromEntries(counts.map((count) => [count.name, Number(count.value)])),
      ]),
    ),
  );
}

export function totalsOf(columns: Record<ExactCounter["column"], JhistCounters>): CounterTotals {
  const exact = (["total", "map", "reduce"] as const).flatMap((column) =>
    columns[column].groups.flatMap(({ name: group, counts }) =>
      counts
        .filter(({ value }) => typeof value !== "number")
        .map(({ name, value }) => ({ column, group, name, digits: String(value) })),
    ),
  );
  const { total, map, reduce } = columns;
  return { total: countersOf(total), map: countersOf(map), reduce: countersOf(reduce), exact };
}

/** The display names that the catalogue does not have. */
export function displayNamesOf({ groups }: JhistCounters): CounterNames {
  return Object.fromEntries(
    groups.map(({ name, displayName, counts }) => {
      const known = COUNTER_CATALOGUE.find((group) => group.name === name)?.counters ?? [];
      const others = counts.filter((count) => !known.some(([listed]) => listed === count.name));
      const counters = Object.fromEntries(others.map((count) => [count.name, count.displayName]));
      return [OLD_GROUPS.get(name) ?? name, { displayName, counters }];
    }),
  );
}
