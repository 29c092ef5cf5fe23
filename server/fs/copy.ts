import { HowdahError } from "../../shared/errors.ts";
import { isWithin, joinPath } from "../../shared/paths.ts";
import { alreadyExists } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { statusIfExists, walk } from "./walk.ts";

/** Each file's commit waits for the disk, so several go at once. */
const FILES_AT_ONCE = 8;

/** Copies a file or a whole folder to a path that is free, on the same file system or another. */
export async function copyTree(
  fs: FileSystem,
  source: string,
  destination: string,
  target: FileSystem = fs,
): Promise<void> {
  const top = await fs.status(source);
  if (await statusIfExists(target, destination)) throw alreadyExists(destination);
  if (target === fs && isWithin(destination, source)) {
    throw new HowdahError(
      "illegalArgument",
      `Cannot copy ${source} into itself. Choose another folder.`,
    );
  }
  // The workers share one walk, and a failure in one ends it for all.
  const entries = walk(fs, top);
  const work = async (): Promise<void> => {
    for await (const { path, type } of entries) {
      const copy = joinPath(destination, path.slice(source.length));
      if (type === "DIRECTORY") await target.mkdirs(copy);
      else await target.create(copy, await fs.open(path));
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: FILES_AT_ONCE }, work));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}
