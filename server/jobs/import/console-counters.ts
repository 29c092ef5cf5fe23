import { COUNTER_CATALOGUE, type GroupEntry } from "../../../shared/counter-catalogue.ts";
import { type Counters, FILE_SYSTEM_GROUP } from "../../../shared/counters.ts";
import type { ExactCounter } from "../../../shared/job-events.ts";

const COUNTER = /^(.+)=(-?\d{1,19})$/;

export interface CounterBlock {
  readonly counters: Counters;
  readonly exact: readonly ExactCounter[];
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
  const exact: ExactCounter[] = [];
  let title: string | undefined;
  let count = 0;
  let index = start;
  for (; index < lines.length && count < announced; index++) {
    const match = COUNTER.exec(lines[index]);
    if (match && title !== undefined) {
      const known = catalogueGroup(title);
      const [group, name, digits] = [known?.name ?? title, counterName(known, match[1]), match[2]];
      (counters[group] ??= Object.create(null))[name] = Number(digits);
      if (!Number.isSafeInteger(Number(digits)))
        exact.push({ column: "total", group, name, digits });
      count++;
    } else if (COUNTER.test(lines[index + 1] ?? "")) title = lines[index];
    else break;
  }
  return { counters, exact, count, end: index };
}

function counterName(group: GroupEntry | undefined, displayName: string): string {
  const scheme = group?.name === FILE_SYSTEM_GROUP ? /^(\w+): /.exec(displayName) : null;
  const bare = displayName.slice(scheme?.[0].length);
  const name = group?.counters.find(([, shown]) => shown.trim() === bare.trim())?.[0];
  if (name === undefined) return displayName;
  return scheme ? `${scheme[1]}_${name}` : name;
}
