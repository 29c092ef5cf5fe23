/** One job's standing in the queue. */
export class Share {
  readonly arrival: number = performance.now();
  running = 0;
  servedMillis = 0;
}

interface Waiter {
  readonly share: Share;
  readonly start: () => void;
}

/** Each turn is twice as long as the last, since a change of job costs a new process. */
const FIRST_TURN_MILLIS = 2000;

/**
 * Decides whose task runs next: the job with the fewest running, then the one served least. A job
 * with none running may go past the number of cores, so it never waits for another's long task.
 */
export class FairSlots {
  readonly #cores: number;
  readonly #hardLimit: number;
  #waiters: Waiter[] = [];
  #running = 0;

  constructor(cores: number, hardLimit: number) {
    this.#cores = cores;
    this.#hardLimit = hardLimit;
  }

  /** Rejects, without running `work`, if the signal is aborted while it waits. */
  async use<Result>(
    share: Share,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result> {
    await this.#turn(share, signal);
    const startedAt = performance.now();
    try {
      return await work();
    } finally {
      share.servedMillis += performance.now() - startedAt;
      share.running -= 1;
      this.#running -= 1;
      // By then this job has asked for its next task, and competes like the others.
      setImmediate(() => this.#dispatch());
    }
  }

  #turn(share: Share, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiters = this.#waiters.filter((each) => each !== waiter);
        signal.removeEventListener("abort", giveUp);
      };
      const giveUp = (): void => {
        leave();
        reject(signal.reason);
      };
      const start = (): void => {
        leave();
        resolve();
      };
      const waiter: Waiter = { share, start };
      signal.addEventListener("abort", giveUp);
      this.#waiters.push(waiter);
      this.#dispatch();
    });
  }

  #dispatch(): void {
    while (this.#waiters.length > 0) {
      const next = this.#waiters.reduce((best, each) =>
        goesFirst(each.share, best.share) ? each : best,
      );
      if (this.#running >= (next.share.running === 0 ? this.#hardLimit : this.#cores)) return;
      next.share.running += 1;
      this.#running += 1;
      next.start();
    }
  }
}

function goesFirst(share: Share, other: Share): boolean {
  const turns = ({ servedMillis }: Share): number =>
    Math.floor(Math.log2(1 + servedMillis / FIRST_TURN_MILLIS));
  return (
    (share.running - other.running ||
      turns(share) - turns(other) ||
      share.arrival - other.arrival) < 0
  );
}
