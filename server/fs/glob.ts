import type { FileStatus } from "../../shared/file-status.ts";
import {
  expandBraces,
  hasWildcard,
  nameMatcher,
  plainStart,
  unescapeGlob,
} from "../../shared/glob-pattern.ts";
import { joinPath, splitPath } from "../../shared/paths.ts";
import { ahead } from "./concurrency.ts";
import type { FileSystem } from "./file-system.ts";
import { NameIndex } from "./name-index.ts";
import { pacer } from "./pacer.ts";
import { statusIfExists } from "./walk.ts";

const LISTINGS_AT_ONCE = 16;

type Globbed = Pick<FileSystem, "status" | "list">;

interface Indexed extends Pick<FileSystem, "status"> {
  index(folder: string): Promise<NameIndex>;
}

/** What an absolute pattern matches, as Hadoop's `globStatus` finds it. Empty if nothing does. */
export async function glob(fs: Globbed, pattern: string): Promise<FileStatus[]> {
  const alternatives = expandBraces(pattern);
  const source = indexed(fs, alternatives.length > 1);
  const pace = pacer();
  const found = new Map<string, FileStatus>();
  for (const alternative of alternatives) {
    for (const status of await match(source, splitPath(alternative)))
      found.set(status.path, status);
    await pace();
  }
  return sortByPath([...found.values()]);
}

function indexed(fs: Globbed, remembers: boolean): Indexed {
  const indexes = new Map<string, Promise<NameIndex>>();
  return {
    status: (path) => fs.status(path),
    index(folder) {
      const index = indexes.get(folder) ?? fs.list(folder).then((found) => new NameIndex(found));
      if (remembers) indexes.set(folder, index);
      return index;
    },
  };
}

/** As Java sorts Paths: by the UTF-16 of a URI, in which some characters are percent-encoded. */
export function sortByPath(statuses: readonly FileStatus[]): FileStatus[] {
  return statuses
    .map((status) => ({
      status,
      key: status.path.replace(/[ "#%<>?[\\\]^`{|}]/g, encodeURIComponent),
    }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ status }) => status);
}

/** Goes down level by level, a wildcard or a run of plain names at a time. */
async function match(fs: Indexed, names: string[]): Promise<FileStatus[]> {
  const pace = pacer();
  for (let folders = ["/"]; ;) {
    const step = takeStep(fs, names);
    const groups: FileStatus[][] = [];
    for (const [, group] of ahead(folders, LISTINGS_AT_ONCE, step)) {
      groups.push(await group);
      await pace();
    }
    const found = groups.flat();
    if (names.length === 0) return found;
    folders = found.filter(({ type }) => type === "DIRECTORY").map(({ path }) => path);
  }
}

/** Takes its names off the front of `names`. */
function takeStep(fs: Indexed, names: string[]): (folder: string) => Promise<FileStatus[]> {
  const wild = names.findIndex(hasWildcard);
  if (wild === 0) {
    const pattern = names.shift()!;
    const [prefix, isMatch] = [plainStart(pattern), nameMatcher(pattern)];
    return async (folder) =>
      (await fs.index(folder))
        .startingWith(prefix)
        .filter(({ name }) => isMatch(name))
        .map(({ status }) => status);
  }
  const plain = names.splice(0, wild < 0 ? names.length : wild).map(unescapeGlob);
  return async (folder) => {
    const status = await statusIfExists(fs, joinPath(folder, ...plain));
    return status ? [status] : [];
  };
}
