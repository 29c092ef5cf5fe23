import { COUNTER_CATALOGUE, type GroupEntry } from "../../../shared/counter-catalogue.ts";
import { type Counters, FILE_SYSTEM_GROUP } from "../../../shared/counters.ts";

const COUNTER = /^(.+)=(-?\d+)$/;

export interface CounterBlock {
  readonly counters: Counters;
  readonly count: number;
  /** The index of the first line after it. */
  readonly end: number;
}

export function catalogueGroup(title: string): GroupEntry | undefined {
  return COUNTER_CATALOGUE.find(({ displayName }) => displayName.trim() === title);
}

/**
 * Reads group titles, each followed by its `name=value` lines. Indents are not relied on, since
 * pasting loses them. Where the report said how many counters it has, that many are read.
 */
export function readCounters(
  lines: readonly string[],
  start: number,
  announced = Infinity,
): CounterBlock {
  const counters: Counters = Object.create(null);
  let title: string | undefined;
  let count = 0;
  let index = start;
  for (; index < lines.length && count < announced; index++) {
    const match = COUNTER.exec(lines[index]);
    if (match && title !== undefined) {
      const group = catalogueGroup(title);
      const values = (counters[group?.name ?? title] ??= Object.create(null));
      values[counterName(group, match[1])] = Number(match[2]);
      count++;
    } else if (COUNTER.test(lines[index + 1] ?? "")) title = lines[index];
    else break;
  }
  return { counters, count, end: index };
}

function counterName(group: GroupEntry | undefined, displayName: string): string {
  const scheme = group?.name === FILE_SYSTEM_GROUP ? /^(\w+): /.exec(displayName) : null;
  const bare = displayName.slice(scheme?.[0].length);
  const name = group?.counters.find(([, shown]) => shown.trim() === bare.trim())?.[0];
  if (name === undefined) return displayName;
  return scheme ? `${scheme[1]}_${name}` : name;
}
