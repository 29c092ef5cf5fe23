import type { Counters } from "../../shared/counters.ts";
import { tooManyCounters } from "./task/meter.ts";
import type { Failure } from "./task/protocol.ts";

/** Holds a job to its limit of counters, which no single task can see it pass. */
export class OwnCounterLimit {
  readonly #limit: number;
  readonly #seen = new Set<string>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  admit(counters: Counters): Failure | undefined {
    for (const [group, values] of Object.entries(counters)) {
      if (group.startsWith("org.apache.hadoop.mapreduce.")) continue;
      for (const name of Object.keys(values)) this.#seen.add(JSON.stringify([group, name]));
    }
    if (this.#seen.size <= this.#limit) return undefined;
    return { message: tooManyCounters(this.#limit), isCertain: true, quotesNothing: true };
  }
}
