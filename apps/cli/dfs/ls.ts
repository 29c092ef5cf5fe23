import { ahead } from "../../../server/fs/concurrency.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { formatPermission } from "../../../shared/permissions.ts";
import type { Arguments, DfsCommand } from "./command.ts";
import { localMinute, sizeFormat } from "./format.ts";
import { childrenOf, isFolder, type Item } from "./item.ts";
import { AT_ONCE, type Shell } from "./shell.ts";

export const ls: DfsCommand = {
  usage: "[-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [<path> ...]",
  summary:
    "List files: paths only, folders as files, sizes with units, ? for odd characters, recursively, by time, by size, reversed, with access times",
  operands: [0],
  async run(shell, args) {
    const items = await shell.gather(args.operands.length > 0 ? args.operands : ["."]);
    const listing = new Listing(shell, args);
    for (const [item, children] of withChildren(items, !args.has("d"))) {
      await shell.attempt(async () => {
        const inside = await children;
        await (inside ? listing.folder(inside) : listing.items([item], false));
      });
    }
  },
};

/** The folders are listed a few ahead. */
function withChildren(
  items: readonly Item[],
  opensFolders: boolean,
): Iterable<[Item, Promise<Item[] | undefined>]> {
  return ahead(items, AT_ONCE, async (item) =>
    opensFolders && isFolder(item) ? childrenOf(item) : undefined,
  );
}

class Listing {
  readonly #shell: Shell;
  readonly #args: Arguments;
  /** They only grow, from one folder to the next. */
  readonly #widths = { replication: 3, owner: 0, group: 0, length: 10 };

  constructor(shell: Shell, args: Arguments) {
    this.#shell = shell;
    this.#args = args;
  }

  async folder(children: Item[]): Promise<void> {
    const args = this.#args;
    if (children.length > 0 && !args.has("R") && !args.has("C"))
      this.#shell.print(`Found ${children.length} items`);
    if (args.has("t")) children.sort((a, b) => this.#time(b.status) - this.#time(a.status));
    else if (args.has("S")) children.sort((a, b) => b.status.length - a.status.length);
    await this.items(args.has("r") ? children.reverse() : children, args.has("R"));
  }

  async items(items: readonly Item[], isRecursive: boolean): Promise<void> {
    for (const column of ["replication", "owner", "group", "length"] as const) {
      this.#widths[column] = items.reduce(
        (width, { status }) => Math.max(width, String(status[column]).length),
        this.#widths[column],
      );
    }
    const lines: string[] = [];
    for (const [item, children] of withChildren(items, isRecursive)) {
      lines.push(this.#line(item));
      if (!isRecursive || !isFolder(item)) continue;
      this.#shell.printAll(lines.splice(0));
      await this.#shell.attempt(async () => this.folder((await children)!));
    }
    this.#shell.printAll(lines);
  }

  #line({ status, shown }: Item): string {
    const name = this.#args.has("q") ? shown.replace(/\p{C}/gu, "?") : shown;
    if (this.#args.has("C")) return name;
    const widths = this.#widths;
    return [
      formatPermission(status),
      (status.type === "FILE" ? String(status.replication) : "-").padStart(widths.replication),
      status.owner.padEnd(widths.owner),
      status.group.padEnd(widths.group),
      sizeFormat(this.#args.has("h"))(status.length).padStart(widths.length),
      localMinute(this.#time(status)),
      name,
    ].join(" ");
  }

  #time(status: FileStatus): number {
    return this.#args.has("u") ? status.accessTime : status.modificationTime;
  }
}
