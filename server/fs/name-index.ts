import type { FileStatus } from "../../shared/file-status.ts";
import { baseName } from "../../shared/paths.ts";

export interface Named {
  readonly name: string;
  readonly status: FileStatus;
}

/** A folder's listing, in which many patterns can look without each reading all of it. */
export class NameIndex {
  readonly #sorted: readonly Named[];

  constructor(listing: readonly FileStatus[]) {
    this.#sorted = listing
      .map((status) => ({ name: baseName(status.path), status }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  startingWith(prefix: string): readonly Named[] {
    const start = this.#countWhile((name) => name < prefix);
    const end = this.#countWhile((name) => name < prefix || name.startsWith(prefix));
    return this.#sorted.slice(start, end);
  }

  #countWhile(isBefore: (name: string) => boolean): number {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(this.#sorted[middle].name)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
