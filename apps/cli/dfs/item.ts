import type { FileContent } from "../../../server/fs/file-system.ts";
import { glob, sortByPath } from "../../../server/fs/glob.ts";
import { fromNativePath } from "../../../server/fs/local/native-path.ts";
import { fetchIfSmall } from "../../../server/fs/small-files.ts";
import { statusIfExists } from "../../../server/fs/walk.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { baseName, isWithin, joinPath, parsePathUri, resolvePath } from "../../../shared/paths.ts";
import { LOCAL, type Mount } from "./mounts.ts";

/** A path on some file system, whether or not anything is there. */
export interface Place extends Mount {
  readonly path: string;
  /** As the user would write it: relative, absolute or a URI, like the operand that it came from. */
  readonly shown: string;
  readonly status?: FileStatus;
}

export interface Item extends Place {
  readonly status: FileStatus;
}

export const NO_SUCH_FILE = "No such file or directory";
export const FILE_EXISTS = "File exists";
export const IS_A_DIRECTORY = "Is a directory";
export const NOT_A_DIRECTORY = "Is not a directory";

export function pathError({ shown }: Pick<Place, "shown">, problem: string): HowdahError {
  return new HowdahError("io", `\`${shown}': ${problem}`);
}

export function isFolder({ status }: Place): boolean {
  return status?.type === "DIRECTORY";
}

export function requireFile(item: Item): Item {
  if (isFolder(item)) throw pathError(item, IS_A_DIRECTORY);
  return item;
}

/** Takes the operand as it stands, with no wildcards. */
export async function locate(mount: Mount, typed: string): Promise<Place> {
  if (typed === "")
    throw new HowdahError("illegalArgument", "Can not create a Path from an empty string");
  const { scheme, path: written } = parsePathUri(typed);
  const base = mount === LOCAL || written.startsWith("/") ? "/" : await mount.fs.workingDirectory();
  const path = mount === LOCAL ? fromNativePath(written) : resolvePath(base, written);
  const prefix = scheme ? typed.slice(0, typed.lastIndexOf(written)) : "";
  const shown = prefix && typed.endsWith(written) ? prefix + path : scheme ? typed : tidy(written);
  return { ...mount, path, shown, status: await statusIfExists(mount.fs, path) };
}

/** A name that looks like a pattern but matches nothing is taken as it stands. */
export async function expand(mount: Mount, typed: string): Promise<Item[]> {
  const place = await locate(mount, typed);
  const literal = place.status ? [{ ...place, status: place.status }] : [];
  // The user's own shell has already expanded local paths, unless it is Windows's.
  if (!/[*?[{\\]/.test(typed) || (mount === LOCAL && place.status)) return literal;
  let matches: FileStatus[];
  try {
    matches = await glob(mount.fs, place.path);
  } catch (error) {
    if (place.status) return literal;
    throw error;
  }
  if (matches.length === 0) return literal;
  const { scheme, path: written } = parsePathUri(typed);
  const home = scheme || written.startsWith("/") ? "/" : await mount.fs.workingDirectory();
  const show = (path: string): string => {
    if (scheme) return place.shown.slice(0, -place.path.length) + path;
    return home !== "/" && isWithin(path, home) ? path.slice(home.length + 1) || "." : path;
  };
  return matches.map((status) => ({
    ...mount,
    path: status.path,
    shown: show(status.path),
    status,
  }));
}

export function childPlace(folder: Place, name: string): Place {
  const shown = folder.shown === "." ? name : `${folder.shown.replace(/\/$/, "")}/${name}`;
  return { ...folder, path: joinPath(folder.path, name), shown, status: undefined };
}

export async function childrenOf(folder: Item): Promise<Item[]> {
  const statuses = sortByPath(await folder.fs.list(folder.path));
  return statuses.map((status) => ({ ...childPlace(folder, baseName(status.path)), status }));
}

/** A folder's children, or a file itself. */
export async function itemsIn(item: Item): Promise<Item[]> {
  return isFolder(item) ? childrenOf(item) : [item];
}

export async function contentOf(item: Item): Promise<FileContent> {
  const { fs, status } = requireFile(item);
  // A local pipe or device claims to be empty, and may have no end.
  const isUnknown = fs === LOCAL.fs && status.length === 0;
  return fetchIfSmall(fs, isUnknown ? { ...status, length: Infinity } : status);
}

function tidy(path: string): string {
  return path.replace(/\/+/g, "/").replace(/^(\.\/)+(?=.)|(?<=.)\/$/g, "");
}
