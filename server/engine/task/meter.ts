import { sumCounters, type Counters } from "../../../shared/counters.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { Counter } from "../../../shared/job-api/types.ts";
import { show } from "../records/fields.ts";

const MAX_NAME_LENGTH = 256;

class Tally implements Counter {
  value = 0;

  increment(amount: number = 1): void {
    const value = this.value + amount;
    if (!Number.isSafeInteger(amount) || !Number.isSafeInteger(value)) {
      throw new HowdahError(
        "invalidJob",
        `A counter at ${this.value} cannot go up by ${show(amount)}. Counters hold whole numbers within ±2^53: scale and round the amount.`,
      );
    }
    this.value = value;
  }
}

type Tallies = Map<string, Map<string, Tally>>;

export function tooManyCounters(limit: number): string {
  return `The job has more than ${limit} counters of its own. Write such counts as records, or raise mapreduce.job.counters.max.`;
}

/** One attempt's counters. */
export class Meter {
  readonly #builtIn: Tallies = new Map();
  readonly #own: Tallies = new Map();
  readonly #gauges: (() => Counters)[] = [];
  readonly #ownLimit: number;
  #ownCount = 0;

  constructor(ownLimit: number) {
    this.#ownLimit = ownLimit;
  }

  add(group: string, name: string, amount: number): void {
    (this.#builtIn.get(group)?.get(name) ?? addTally(this.#builtIn, group, name)).value += amount;
  }

  /** For what hot loops count by themselves. */
  watch(group: string, read: () => Record<string, number>): void {
    this.#gauges.push(() => ({ [group]: read() }));
  }

  /** A counter of the job's own, which exists from now on. */
  counter(group: string, name: string): Counter {
    return this.#own.get(group)?.get(name) ?? this.#addOwn(group, name);
  }

  read(): Counters {
    const gauged = this.#gauges.map((gauge) => gauge());
    return sumCounters([toCounters(this.#builtIn), toCounters(this.#own), ...gauged]);
  }

  #addOwn(group: unknown, name: unknown): Tally {
    if (!isName(group) || !isName(name)) {
      throw new HowdahError(
        "invalidJob",
        `A counter needs a group and a name, each text of up to ${MAX_NAME_LENGTH} characters, not ${show(group)} and ${show(name)}.`,
      );
    }
    if (++this.#ownCount > this.#ownLimit) {
      throw new HowdahError("invalidJob", tooManyCounters(this.#ownLimit));
    }
    return addTally(this.#own, group, name);
  }
}

function isName(name: unknown): name is string {
  return typeof name === "string" && name.length <= MAX_NAME_LENGTH;
}

function addTally(tallies: Tallies, group: string, name: string): Tally {
  const tally = new Tally();
  tallies.set(group, (tallies.get(group) ?? new Map<string, Tally>()).set(name, tally));
  return tally;
}

function toCounters(tallies: Tallies): Counters {
  return Object.fromEntries(
    [...tallies].map(([group, named]) => [
      group,
      Object.fromEntries([...named].map(([name, { value }]) => [name, value])),
    ]),
  );
}
