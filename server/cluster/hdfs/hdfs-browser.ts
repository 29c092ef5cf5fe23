import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { isErrorKind } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { escapeGlob, nameMatcher } from "../../../shared/glob-pattern.ts";
import { baseName } from "../../../shared/paths.ts";
import type {
  FolderEntry,
  FolderPage,
  FolderSort,
  SearchResult,
  UsageNode,
} from "../../../shared/storage-api.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import type { PageRequest } from "../../fs/store/browser.ts";

const REQUESTS_AT_ONCE = 8;
const SEARCH_MILLIS = 10_000;
const USAGE_CHILDREN = 40;
const MAX_MEASURED_FOLDERS = 200;

const compareText = new Intl.Collator("en", { sensitivity: "accent" }).compare;
const ORDERS: Record<FolderSort, (first: FileStatus, second: FileStatus) => number> = {
  name: () => 0,
  size: (first, second) => first.length - second.length,
  time: (first, second) => first.modificationTime - second.modificationTime,
  owner: (first, second) => compareText(first.owner, second.owner),
};

/** A large folder is read once while it is scrolled through, not for every page. */
export type Listings = LRUCache<string, FileStatus[]>;

export function newListings(): Listings {
  return new LRUCache({ max: 8, ttl: 30_000 });
}

/** HDFS would have to walk a folder to tell its size. */
export function toEntry(status: FileStatus): FolderEntry {
  return { ...status, totalLength: status.type === "FILE" ? status.length : undefined };
}

/** What the explorer asks, answered from plain listings. */
export class HdfsBrowser {
  readonly #fs: FileSystem;
  readonly #user: string;
  readonly #listings: Listings;

  constructor(fs: FileSystem, user: string, listings: Listings) {
    this.#fs = fs;
    this.#user = user;
    this.#listings = listings;
  }

  async page(path: string, { offset, limit, ...view }: PageRequest): Promise<FolderPage> {
    const status = await this.#fs.status(path);
    const { sort, order, filter } = view;
    const key = JSON.stringify([this.#user, path, status.modificationTime, sort, order, filter]);
    let all = status.type === "FILE" ? [] : offset > 0 && this.#listings.get(key);
    if (!all) {
      const sign = order === "asc" ? 1 : -1;
      all = (await this.#fs.list(path))
        .filter(matcher(filter))
        .sort(
          (first, second) =>
            compareText(first.type, second.type) ||
            sign * (ORDERS[sort](first, second) || compareText(first.path, second.path)),
        );
      this.#listings.set(key, all);
    }
    const entries = all.slice(offset, offset + limit).map(toEntry);
    return { status: toEntry(status), total: all.length, entries };
  }

  async search(path: string, text: string, limit: number): Promise<SearchResult> {
    const deadline = Date.now() + SEARCH_MILLIS;
    const matches = matcher(text);
    const found: FileStatus[] = [];
    const folders = [path];
    while (folders.length > 0 && found.length <= limit && Date.now() < deadline) {
      const listings = folders
        .splice(0, REQUESTS_AT_ONCE)
        .map((folder) => this.#fs.list(folder).catch(folder === path ? undefined : passOver));
      for (const child of (await Promise.all(listings)).flatMap((listing) => listing ?? [])) {
        if (matches(child)) found.push(child);
        if (child.type === "DIRECTORY" && child.childrenNum !== 0) folders.push(child.path);
      }
    }
    const isComplete = folders.length === 0 && found.length <= limit;
    return { entries: found.slice(0, limit).map(toEntry), isComplete };
  }

  /** One level only, since each folder's size costs the NameNode a walk. */
  async usage(path: string): Promise<UsageNode> {
    const limit = pLimit(REQUESTS_AT_ONCE);
    const [top, listing] = await Promise.all([this.#fs.status(path), this.#fs.list(path)]);
    const chosen = [
      ...listing.filter(({ type }) => type === "DIRECTORY").slice(0, MAX_MEASURED_FOLDERS),
      ...listing.filter((child) => child.type === "FILE" && child.path !== path),
    ];
    const [whole, ...measured] = await Promise.all([
      this.#measure(top),
      ...chosen.map((child) => limit(() => this.#measure(child).catch(passOver))),
    ]);
    const children = measured
      .filter((child): child is UsageNode => !!child?.length)
      .sort((first, second) => second.length - first.length);
    return { ...whole, children: children.slice(0, USAGE_CHILDREN) };
  }

  async #measure({ path, type, length: own, replication }: FileStatus): Promise<UsageNode> {
    const { length, spaceConsumed, fileCount } =
      type === "FILE"
        ? { length: own, spaceConsumed: own * replication, fileCount: 1 }
        : await this.#fs.contentSummary(path);
    return { path, type, length, spaceConsumed, fileCount, children: [] };
  }
}

/** For a folder that the user may not read, or that has just gone. */
function passOver(error: unknown): undefined {
  if (!isErrorKind(error, "accessDenied", "fileNotFound")) throw error;
}

/** In any letter case: part of a name, or the whole of it if there are wildcards. */
function matcher(text = ""): (status: FileStatus) => boolean {
  const wanted = text.toLowerCase();
  const matches = /[*?]/.test(wanted)
    ? nameMatcher(
        wanted
          .split(/([*?])/)
          .map((part, at) => (at % 2 ? part : escapeGlob(part)))
          .join(""),
      )
    : (name: string): boolean => name.includes(wanted);
  return ({ path }) => matches(baseName(path).toLowerCase());
}
