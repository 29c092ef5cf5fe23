import { close, fdatasync, openSync } from "node:fs";

const EVERY_BYTES = 16 * 2 ** 20;

/**
 * Sends a growing file to the disk in the background, so that its last sync has little to wait for.
 * It has a descriptor of its own, as a sync reports a failure only once for each, and the writer's
 * must be the one to hear of it.
 */
export class EarlySync {
  readonly #file: string;
  #descriptor: number | undefined;
  #unsent = 0;
  /** The writer, and each sync under way. */
  #users = 1;

  constructor(file: string) {
    this.#file = file;
  }

  wrote(bytes: number): void {
    if ((this.#unsent += bytes) < EVERY_BYTES) return;
    this.#unsent = 0;
    this.#descriptor ??= openSync(this.#file, "r+");
    this.#users += 1;
    fdatasync(this.#descriptor, () => this.release());
  }

  release(): void {
    if (--this.#users === 0 && this.#descriptor !== undefined) close(this.#descriptor, () => {});
  }
}
