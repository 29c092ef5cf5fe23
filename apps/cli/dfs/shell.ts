import { once } from "node:events";
import { ahead } from "../../../server/fs/concurrency.ts";
import type { CreateOptions, FileContent } from "../../../server/fs/file-system.ts";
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

/** Requests overlap, and changes that are made together share one sync on the server. */
export const AT_ONCE = 16;

/** A line, or bytes. Those of a generator are not read until it is their turn to be printed. */
export type Output = string | FileContent | void;

type Action<Subject = Item> = (subject: Subject) => Output | Promise<Output>;

/** One run of a command. As in Hadoop, a path that fails is reported and the others go on. */
export class Shell {
  failures = 0;
  readonly #conf: ReadonlyMap<string, string>;
  readonly #name: string;
  readonly #mounts: Mounts;

  constructor(name: string, mounts: Mounts, conf: ReadonlyMap<string, string>) {
    this.#name = name;
    this.#mounts = mounts;
    this.#conf = conf;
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
    const value = this.#conf.get(name);
    return value === undefined ? undefined : parseSize(value);
  }

  print(line: string): void {
    this.printAll([line]);
  }

  printAll(lines: readonly string[]): void {
    if (lines.length > 0) process.stdout.write(`${printable(lines.join("\n"))}\n`);
  }

  warn(message: string): void {
    console.error(printable(`${this.#name}: ${message}`));
  }

  /** Gives nothing if the work fails. */
  async attempt<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof HowdahError)) throw error;
      this.failures += 1;
      this.warn(error.message);
      return undefined;
    }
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
    const found = await this.collect(operands, async (typed) => {
      const items = await this.expand(typed, side);
      if (items.length === 0) throw pathError({ shown: typed }, NO_SUCH_FILE);
      return items;
    });
    return found.flat();
  }

  async each(operands: readonly string[], action: Action, isRecursive = false): Promise<void> {
    const items = await this.gather(operands);
    await (isRecursive ? this.#descend(items, action) : this.together(items, action));
  }

  /** For actions that do not depend on each other. What they give is printed in order. */
  async together<Subject>(subjects: readonly Subject[], action: Action<Subject>): Promise<void> {
    for (const [, output] of ahead(subjects, AT_ONCE, async (subject) => action(subject))) {
      await this.attempt(async () => this.#show(await output));
    }
  }

  /** The results of the work that did not fail, in order. */
  async collect<Subject, Result>(
    subjects: readonly Subject[],
    work: (subject: Subject) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const [, result] of ahead(subjects, AT_ONCE, work)) {
      await this.attempt(async () => results.push(await result));
    }
    return results;
  }

  /** A folder is listed only after the action on it, which may be what allows that. */
  async #descend(items: readonly Item[], action: Action): Promise<void> {
    const start = async (item: Item): Promise<{ output: Output; children?: Promise<Item[]> }> => {
      const output = await action(item);
      const children = isFolder(item) ? childrenOf(item) : undefined;
      children?.catch(() => {});
      return { output, children };
    };
    for (const [, started] of ahead(items, AT_ONCE, start)) {
      await this.attempt(async () => {
        const { output, children } = await started;
        await this.#show(output);
        if (children) await this.#descend(await children, action);
      });
    }
  }

  async #show(output: Output): Promise<void> {
    if (output === undefined) return;
    if (typeof output === "string") return this.print(output);
    for await (const bytes of output instanceof Uint8Array ? [output] : output) {
      if (!process.stdout.write(bytes)) await once(process.stdout, "drain");
    }
  }

  async #mount(typed: string, side: Side): Promise<Mount> {
    return side === "local" && !parsePathUri(typed).scheme ? LOCAL : this.#mounts.for(typed);
  }
}
