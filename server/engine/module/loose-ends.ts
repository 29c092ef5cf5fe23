import { setImmediate, setTimeout } from "node:timers/promises";
import { TASK_GROUP } from "../../../shared/counters.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { Attempt } from "../task/attempt.ts";

const PATIENCE_MILLIS = 2000;
const POLL_MILLIS = 5;
const ADVICE = "Keep a promise for each such callback, and await them all in a cleanup hook.";

/** A process serves one job. If that leaves something open for good, one wait is enough. */
let hasWaitedInVain = false;

/** Timers and requests that a job starts and does not await. What they write must not be lost. */
export class LooseEnds {
  readonly #attempt: Attempt;
  readonly #atStart = openResources();

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  /** Lets them finish, and fails the task if they go on writing. */
  async settle(): Promise<void> {
    await setImmediate();
    if (hasWaitedInVain || !this.#remain()) return;
    const written = this.#recordsWritten();
    const deadline = performance.now() + PATIENCE_MILLIS;
    while (performance.now() < deadline) {
      await setTimeout(POLL_MILLIS);
      this.#attempt.beat();
      if (!this.#remain()) return;
    }
    const problem = `The job's timers or requests were still open ${PATIENCE_MILLIS / 1000} s after its last record`;
    if (this.#recordsWritten() > written) {
      throw new HowdahError("invalidJob", `${problem}, and writing. ${ADVICE}`);
    }
    hasWaitedInVain = true;
    console.error(`${problem}. What they write from now on is lost. ${ADVICE}`);
  }

  #remain(): boolean {
    return [...openResources()].some(([kind, count]) => count > (this.#atStart.get(kind) ?? 0));
  }

  #recordsWritten(): number {
    const counters = this.#attempt.meter.read()[TASK_GROUP];
    return counters[`${this.#attempt.order.work.type}_OUTPUT_RECORDS`];
  }
}

/** Writes are left out: those are the task's own logs and reports. */
function openResources(): Map<string, number> {
  const counts = new Map<string, number>();
  for (const kind of process.getActiveResourcesInfo()) {
    if (!kind.endsWith("WriteWrap")) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return counts;
}
