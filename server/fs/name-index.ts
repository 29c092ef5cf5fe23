import type { FileStatus } from "../../shared/file-status.ts";
import { baseName } from "../../shared/paths.ts";
import { countWhile } from "./count-while.ts";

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
    const start = countWhile(this.#sorted, ({ name }) => name < prefix);
    const end = countWhile(this.#sorted, ({ name }) => name < prefix || name.startsWith(prefix));
    return this.#sorted.slice(start, end);
  }
}
