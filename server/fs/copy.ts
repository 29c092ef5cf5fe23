import { HowdahError } from "../../shared/errors.ts";
import { isWithin } from "../../shared/paths.ts";
import { alreadyExists } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { statusIfExists, walk } from "./walk.ts";

/** Each file's commit waits for the disk, so several go at once. */
const FILES_AT_ONCE = 8;

/** Copies a file or a whole folder to a path that is free. */
export async function copyTree(fs: FileSystem, source: string, destination: string): Promise<void> {
  const top = await fs.status(source);
  if (await statusIfExists(fs, destination)) throw alreadyExists(destination);
  if (isWithin(destination, source)) {
    throw new HowdahError(
      "illegalArgument",
      `Cannot copy ${source} into itself. Choose another folder.`,
    );
  }
  // The workers share one walk, and a failure in one ends it for all.
  const entries = walk(fs, top);
  const work = async (): Promise<void> => {
    for await (const { path, type } of entries) {
      const copy = destination + path.slice(source.length);
      if (type === "DIRECTORY") await fs.mkdirs(copy);
      else await fs.create(copy, await fs.open(path));
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: FILES_AT_ONCE }, work));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}
