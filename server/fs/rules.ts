import { HowdahError, isErrorKind } from "../../shared/errors.ts";
import type { FileStatus } from "../../shared/file-status.ts";
import { baseName, isWithin, joinPath, parentPath } from "../../shared/paths.ts";
import { alreadyExists } from "./errors.ts";
import type { ReadRange } from "./file-system.ts";

// HDFS's rules that do not depend on where the bytes are kept.

export const DEFAULT_BLOCK_SIZE = 128 * 2 ** 20;

type Kind = Pick<FileStatus, "type">;

/** The end is exclusive. */
export function clampRange(size: number, range: ReadRange = {}): { start: number; end: number } {
  const { offset = 0, length = size } = range;
  if (offset < 0 || (size > 0 ? offset >= size : offset > 0)) {
    throw new HowdahError("io", `Offset=${offset} out of the range [0, ${size})`);
  }
  return { start: offset, end: Math.min(size, offset + length) };
}

export function checkTruncation(path: string, size: number, length: number): void {
  if (length >= 0 && length <= size) return;
  throw new HowdahError(
    "illegalArgument",
    `Cannot truncate ${path} to a negative or larger file size. Current size: ${size}, truncate size: ${length}.`,
  );
}

export function checkConcatenation(path: string, sources: readonly string[]): void {
  const refuse = (reason: string): never => {
    throw new HowdahError("illegalArgument", `Cannot concat to ${path}: ${reason}.`);
  };
  if (sources.length === 0) refuse("no sources are given");
  if (new Set([path, ...sources]).size <= sources.length) refuse("a file is named twice");
  const outsider = sources.find((source) => parentPath(source) !== parentPath(path));
  if (outsider) refuse(`${outsider} is not in the same directory`);
}

/** `replaced` is what is at `destination` now. */
export function checkMove(
  source: string,
  destination: string,
  moved: Kind,
  replaced: Kind | undefined,
  overwrite = false,
): void {
  if (source === destination || (replaced && !overwrite)) throw alreadyExists(destination);
  if (isWithin(destination, source) || destination === "/") {
    throw new HowdahError("io", `Cannot move ${source} to ${destination}, as one holds the other.`);
  }
  if (replaced && replaced.type !== moved.type) {
    throw new HowdahError("io", `${source} and ${destination} must both be files or directories.`);
  }
}

/** Where the old rename puts `source`, given what is at `destination`. */
export function renameTarget(source: string, destination: string, existing?: Kind): string {
  return existing?.type === "DIRECTORY" ? joinPath(destination, baseName(source)) : destination;
}

/** The failures of a move that the old rename answers with false. */
export function isRenameRefusal(error: unknown): boolean {
  return isErrorKind(error, "fileNotFound", "alreadyExists", "io");
}
