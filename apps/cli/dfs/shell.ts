import { once } from "node:events";
import type { CreateOptions } from "../../../server/fs/file-system.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { parseSize } from "../../../shared/parse-size.ts";
import { parsePathUri } from "../../../shared/paths.ts";
import { printable } from "../../../shared/printable.ts";
import {
  childrenOf,
  expand,
  isFolder,
  locate,
  NO_SUCH_FILE,
  pathError,
  type Item,
  type Place,
} from "./item.ts";
import { LOCAL, type Mount, type Mounts } from "./mounts.ts";

/** Where a path with no scheme is. */
export type Side = "default" | "local";

/** Each change waits for a sync on the server, and those made together share one. */
export const CHANGES_AT_ONCE = 16;

type Action = (item: Item) => unknown;

/** One run of a command. As in Hadoop, a path that fails is reported and the others go on. */
export class Shell {
  failures = 0;
  readonly conf: ReadonlyMap<string, string>;
  readonly #name: string;
  readonly #mounts: Mounts;

  constructor(name: string, mounts: Mounts, conf: ReadonlyMap<string, string>) {
    this.#name = name;
    this.#mounts = mounts;
    this.conf = conf;
  }

  /** For new files. */
  layout(): Pick<CreateOptions, "blockSize" | "replication"> {
    return {
      blockSize: this.number("dfs.blocksize") ?? this.number("dfs.block.size"),
      replication: this.number("dfs.replication"),
    };
  }

  /** A property that may end in k, m, g or t. */
  number(name: string): number | undefined {
    const value = this.conf.get(name);
    return value === undefined ? undefined : parseSize(value);
  }

  print(...lines: string[]): void {
    this.printAll(lines);
  }

  printAll(lines: readonly string[]): void {
    if (lines.length > 0) process.stdout.write(`${printable(lines.join("\n"))}\n`);
  }

  async write(content: AsyncIterable<Uint8Array>): Promise<void> {
    for await (const bytes of content) {
      if (!process.stdout.write(bytes)) await once(process.stdout, "drain");
    }
  }

  warn(message: string): void {
    console.error(printable(`${this.#name}: ${message}`));
  }

  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    if (!(error instanceof HowdahError)) throw error;
    this.failures += 1;
    this.warn(error.message);
  }

  async locate(typed: string, side: Side = "default"): Promise<Place> {
    return locate(await this.#mount(typed, side), typed);
  }

  /** What a pattern matches, which may be nothing. */
  async expand(typed: string, side: Side = "default"): Promise<Item[]> {
    return expand(await this.#mount(typed, side), typed);
  }

  /** Reports the operands that match nothing. */
  async gather(operands: readonly string[], side: Side = "default"): Promise<Item[]> {
    const found: Item[][] = [];
    for (const typed of operands) {
      await this.attempt(async () => {
        const items = await this.expand(typed, side);
        if (items.length === 0) throw pathError({ shown: typed }, NO_SUCH_FILE);
        found.push(items);
      });
    }
    return found.flat();
  }

  async each(operands: readonly string[], action: Action, isRecursive = false): Promise<void> {
    await this.visit(await this.gather(operands), action, isRecursive);
  }

  async visit(items: readonly Item[], action: Action, isRecursive = false): Promise<void> {
    for (const item of items) {
      await this.attempt(async () => {
        await action(item);
        if (isRecursive && isFolder(item)) await this.visit(await childrenOf(item), action, true);
      });
    }
  }

  /** For changes that do not depend on each other. The lines that they give are printed in order. */
  async together<Subject>(
    subjects: readonly Subject[],
    change: (subject: Subject) => Promise<string | void>,
  ): Promise<void> {
    for (let at = 0; at < subjects.length; at += CHANGES_AT_ONCE) {
      for (const outcome of await Promise.allSettled(
        subjects.slice(at, at + CHANGES_AT_ONCE).map(change),
      )) {
        if (outcome.status === "rejected") this.fail(outcome.reason);
        else if (outcome.value) this.print(outcome.value);
      }
    }
  }

  async #mount(typed: string, side: Side): Promise<Mount> {
    return side === "local" && !parsePathUri(typed).scheme ? LOCAL : this.#mounts.for(typed);
  }
}
