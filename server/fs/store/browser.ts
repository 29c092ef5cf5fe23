import type {
  FolderEntry,
  FolderPage,
  FolderSort,
  SearchResult,
  UsageNode,
} from "../../../shared/storage-api.ts";
import { pacer } from "../pacer.ts";
import { EXECUTE, READ, type Actor } from "./namespace/actor.ts";
import type { InodeTable } from "./namespace/inode-table.ts";
import { childEntry, toStatus, type Entry, type Inode } from "./namespace/inode.ts";
import type { UserTree } from "./namespace/user-tree.ts";

export interface PageRequest {
  readonly offset: number;
  readonly limit: number;
  readonly sort: FolderSort;
  readonly order: "asc" | "desc";
  readonly filter?: string;
}

const NAME = "name COLLATE NOCASE";
const SORT_COLUMNS: Record<FolderSort, readonly string[]> = {
  name: [NAME, "id"],
  size: ["length", NAME, "id"],
  time: ["modification_time", NAME, "id"],
  owner: ["owner", NAME, "id"],
};
const USAGE_CHILDREN = 40;
/** A treemap cannot show the inside of a folder that has less of the whole than this. */
const USAGE_MIN_SHARE = 0.005;

/** What the explorer asks of the tree beyond FileSystem, answered from indexes and totals. */
export class StoreBrowser {
  readonly #inodes: InodeTable;
  readonly #tree: UserTree;

  constructor(inodes: InodeTable, tree: UserTree) {
    this.#inodes = inodes;
    this.#tree = tree;
  }

  page(path: string, { offset, limit, sort, order, filter }: PageRequest): FolderPage {
    const folder = this.#open(path);
    const { actor } = this.#tree;
    // Written out, `is_file = 1` lets SQLite use the indexes that hold only files.
    const matching = (isFile: 0 | 1): string =>
      `parent = ? AND is_file = ${isFile}${filter ? " AND name GLOB ?" : ""}`;
    const values = [folder.inode.id, ...(filter ? [namePattern(filter)] : [])];
    const ordering = SORT_COLUMNS[sort].map((column) => `${column} ${order}`).join(", ");
    const slice = (isFile: 0 | 1, skip: number, take: number): FolderEntry[] =>
      this.#inodes
        .select(
          `id IN (SELECT id FROM inodes WHERE ${matching(isFile)} ORDER BY ${ordering} LIMIT ? OFFSET ?) ORDER BY ${ordering}`,
          ...values,
          take,
          skip,
        )
        .map((inode) => toFolderEntry(childEntry(folder, inode), actor));

    const folderCount = this.#inodes.count(matching(0), ...values);
    const total = filter
      ? folderCount + this.#inodes.count(matching(1), ...values)
      : folder.inode.children;
    const folders = slice(0, offset, limit);
    const files = slice(1, Math.max(0, offset - folderCount), limit - folders.length);
    return { status: toFolderEntry(folder, actor), total, entries: [...folders, ...files] };
  }

  /** Passes over the folders that the user may not read. */
  async search(path: string, text: string, limit: number): Promise<SearchResult> {
    const { actor } = this.#tree;
    const pattern = namePattern(text);
    const found: Entry[] = [];
    const folders = [this.#open(path)];
    const pace = pacer();
    for (const folder of folders) {
      const { id, folders: folderCount } = folder.inode;
      const matches = this.#inodes.select(
        `parent = ? AND name GLOB ? ORDER BY is_file, ${NAME} LIMIT ?`,
        id,
        pattern,
        limit + 1 - found.length,
      );
      found.push(...matches.map((inode) => childEntry(folder, inode)));
      if (found.length > limit) break;
      for (const inode of folderCount > 1 ? this.#inodes.subfolders(id) : []) {
        if (actor.may(READ | EXECUTE, inode)) folders.push(childEntry(folder, inode));
      }
      await pace();
    }
    return {
      entries: found.slice(0, limit).map((entry) => toFolderEntry(entry, actor)),
      isComplete: found.length <= limit,
    };
  }

  async usage(path: string, depth: number): Promise<UsageNode> {
    const top = this.#open(path);
    const pace = pacer();
    const measure = async (entry: Entry, levels: number): Promise<UsageNode> => {
      const { id, isFile, length, space, files } = entry.inode;
      const children: UsageNode[] = [];
      if (!isFile && levels > 0 && length >= top.inode.length * USAGE_MIN_SHARE) {
        await pace();
        for (const inode of this.#largest(id)) {
          if (!inode.isFile && !this.#tree.actor.may(READ | EXECUTE, inode)) continue;
          children.push(await measure(childEntry(entry, inode), levels - 1));
        }
      }
      return {
        path: entry.path,
        type: isFile ? "FILE" : "DIRECTORY",
        length,
        spaceConsumed: space,
        fileCount: files,
        children,
      };
    };
    return measure(top, depth);
  }

  #largest(folder: number): Inode[] {
    return [0, 1]
      .flatMap((isFile) =>
        this.#inodes.select(
          `parent = ? AND is_file = ${isFile} AND length > 0 ORDER BY length DESC LIMIT ?`,
          folder,
          USAGE_CHILDREN,
        ),
      )
      .sort((a, b) => b.length - a.length)
      .slice(0, USAGE_CHILDREN);
  }

  #open(path: string): Entry {
    const entry = this.#tree.get(path);
    if (!entry.inode.isFile) this.#tree.actor.check(READ | EXECUTE, entry);
    return entry;
  }
}

export function toFolderEntry(entry: Entry, actor: Actor): FolderEntry {
  const isVisible = entry.inode.isFile || actor.may(READ | EXECUTE, entry.inode);
  return { ...toStatus(entry), totalLength: isVisible ? entry.inode.length : 0 };
}

/** For SQLite's GLOB: any letter case in any alphabet, and part of a name unless it has wildcards. */
function namePattern(text: string): string {
  const pattern = text.replace(/[[\p{Cased}]/gu, (letter) => {
    const cases = [letter, letter.toLowerCase(), letter.toUpperCase()];
    return `[${cases.filter((each) => each.length === letter.length).join("")}]`;
  });
  return /[*?]/.test(text) ? pattern : `*${pattern}*`;
}
