/** Lets readers wait for something to change, with no queue for a slow one to fill. */
export class Changes {
  readonly #waiters = new Set<() => void>();

  notify(): void {
    for (const wake of this.#waiters) wake();
  }

  /** Resolves at the next change, after `timeout` milliseconds, or when the signal aborts. */
  next(timeout: number, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", wake);
        this.#waiters.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, timeout).unref();
      signal.addEventListener("abort", wake);
      this.#waiters.add(wake);
    });
  }
}
