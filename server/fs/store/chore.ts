/** Background work that never overlaps itself. A request during a run causes one more run. */
export class Chore {
  readonly #work: (signal: AbortSignal) => Promise<void>;
  readonly #onError: (error: unknown) => void;
  readonly #stopping = new AbortController();
  #running: Promise<void> = Promise.resolve();
  #isWaiting = false;

  constructor(work: (signal: AbortSignal) => Promise<void>, onError: (error: unknown) => void) {
    this.#work = work;
    this.#onError = onError;
  }

  request(): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const { signal } = this.#stopping;
    this.#running = this.#running.then(async () => {
      this.#isWaiting = false;
      if (!signal.aborted) await this.#work(signal).catch(this.#onError);
    });
  }

  /** Resolves when the runs requested so far are over. */
  settled(): Promise<void> {
    return this.#running;
  }

  stop(): Promise<void> {
    this.#stopping.abort();
    return this.#running;
  }
}
