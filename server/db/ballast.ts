import { existsSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import path from "node:path";

const BALLAST_BYTES = 2 ** 20;
const RETRY_MS = 60_000;

/** Space held back beside the database: on a full disk, even a deletion needs room to commit. */
export class Ballast {
  readonly #file: string;
  #isHeld: boolean;
  #nextTry = 0;

  constructor(file: string) {
    this.#file = file;
    this.#isHeld = existsSync(file);
    // A server must start on a full disk too, or nothing could be deleted.
    const { bavail, bsize } = statfsSync(path.dirname(file));
    if (bavail * bsize < BALLAST_BYTES) this.drop();
    else this.restore();
  }

  /** False if there was none to give up. */
  drop(): boolean {
    const wasHeld = this.#isHeld;
    rmSync(this.#file, { force: true });
    this.#isHeld = false;
    this.#nextTry = Date.now() + RETRY_MS;
    return wasHeld;
  }

  restore(): void {
    if (this.#isHeld || Date.now() < this.#nextTry) return;
    try {
      writeFileSync(this.#file, Buffer.alloc(BALLAST_BYTES));
      this.#isHeld = true;
    } catch {
      this.drop();
    }
  }
}
