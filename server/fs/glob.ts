import type { FileStatus } from "../../shared/file-status.ts";
import { expandBraces, hasWildcard, nameMatcher, unescapeGlob } from "../../shared/glob-pattern.ts";
import { baseName, joinPath, splitPath } from "../../shared/paths.ts";
import type { FileSystem } from "./file-system.ts";
import { statusIfExists } from "./walk.ts";

type Globbed = Pick<FileSystem, "status" | "list">;

/** What an absolute pattern matches, as Hadoop's `globStatus` finds it. Empty if nothing does. */
export async function glob(fs: Globbed, pattern: string): Promise<FileStatus[]> {
  const found = new Map<string, FileStatus>();
  for (const alternative of expandBraces(pattern)) {
    for (const status of await matchBelow(fs, "/", splitPath(alternative))) {
      found.set(status.path, status);
    }
  }
  return sortByPath([...found.values()]);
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

async function matchBelow(fs: Globbed, folder: string, names: string[]): Promise<FileStatus[]> {
  const wild = names.findIndex(hasWildcard);
  const plain = wild < 0 ? names : names.slice(0, wild);
  const start = await statusIfExists(fs, joinPath(folder, ...plain.map(unescapeGlob)));
  if (!start) return [];
  if (wild < 0) return [start];
  if (start.type === "FILE") return [];

  const isMatch = nameMatcher(names[wild]);
  const children = (await fs.list(start.path)).filter(({ path }) => isMatch(baseName(path)));
  const rest = names.slice(wild + 1);
  if (rest.length === 0) return children;
  const found: FileStatus[][] = [];
  for (const child of children) {
    if (child.type === "DIRECTORY") found.push(await matchBelow(fs, child.path, rest));
  }
  return found.flat();
}
