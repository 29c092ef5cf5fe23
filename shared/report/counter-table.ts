import { COUNTER_CATALOGUE, type GroupEntry } from "../counter-catalogue.ts";
import {
  counterValue,
  FILE_SYSTEM_GROUP,
  JOB_GROUP,
  ownValue,
  TASK_GROUP,
  type CounterNames,
} from "../counters.ts";
import type { CounterTotals, ExactCounter } from "../job-events.ts";

export interface CounterRow {
  readonly name: string;
  readonly displayName: string;
  readonly meaning?: string;
  readonly total: number | bigint;
  readonly map?: number | bigint;
  readonly reduce?: number | bigint;
}

export interface CounterGroup {
  readonly name: string;
  readonly displayName: string;
  /** Made by the job's code, not by the framework. */
  readonly isOwn: boolean;
  readonly counters: readonly CounterRow[];
}

const FRAMEWORK_GROUPS = [FILE_SYSTEM_GROUP, JOB_GROUP, TASK_GROUP];

/** Names counters and puts them in Hadoop's order: the framework's groups, then others by name. */
export function counterTable(totals: CounterTotals, names?: CounterNames): CounterGroup[] {
  const groupRank = (name: string): number => rankOf(FRAMEWORK_GROUPS.indexOf(name));
  return Object.keys(totals.total)
    .sort((a, b) => groupRank(a) - groupRank(b) || compareText(a, b))
    .map((group): CounterGroup => {
      const entry = COUNTER_CATALOGUE.find(({ name }) => name === group);
      const given = ownValue(names, group);
      const counters = Object.keys(totals.total[group])
        .map((name) => ({ name, ...lookUp(entry, name) }))
        .sort(
          (a, b) =>
            compareText(a.scheme, b.scheme) || a.rank - b.rank || compareText(a.name, b.name),
        )
        .map(({ name, displayName, meaning }) => ({
          name,
          displayName: displayName ?? ownValue(given?.counters, name) ?? name,
          meaning,
          total: valueIn(totals, "total", group, name)!,
          map: valueIn(totals, "map", group, name),
          reduce: valueIn(totals, "reduce", group, name),
        }));
      const displayName = entry?.displayName ?? given?.displayName ?? group;
      return { name: group, displayName, isOwn: !entry, counters };
    })
    .filter(({ counters }) => counters.length > 0);
}

function valueIn(
  totals: CounterTotals,
  column: ExactCounter["column"],
  group: string,
  name: string,
): number | bigint | undefined {
  const exact = totals.exact?.find(
    (each) => each.column === column && each.group === group && each.name === name,
  );
  return exact ? BigInt(exact.digits) : counterValue(totals[column], group, name);
}

interface Listing {
  readonly scheme: string;
  readonly rank: number;
  readonly displayName?: string;
  readonly meaning?: string;
}

function lookUp(group: GroupEntry | undefined, name: string): Listing {
  const scheme = group?.name === FILE_SYSTEM_GROUP ? name.split("_")[0] : "";
  const bareName = scheme ? name.slice(scheme.length + 1) : name;
  const index = group?.counters.findIndex(([known]) => known === bareName) ?? -1;
  if (!group || index < 0) return { scheme, rank: rankOf(index) };
  const [, displayName, meaning] = group.counters[index];
  if (!scheme) return { scheme, rank: index, displayName, meaning };
  const place = scheme === "FILE" ? "the local disk, where spills go" : scheme;
  return {
    scheme,
    rank: index,
    displayName: `${scheme}: ${displayName}`,
    meaning: `${meaning} ${place}.`,
  };
}

function rankOf(index: number): number {
  return index < 0 ? Number.MAX_SAFE_INTEGER : index;
}

/** By UTF-16 code units, like Java's strings. */
function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
