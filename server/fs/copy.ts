import { HowdahError } from "../../shared/errors.ts";
import type { FileStatus } from "../../shared/file-status.ts";
import { isWithin, joinPath } from "../../shared/paths.ts";
import { inLanes } from "./concurrency.ts";
import { alreadyExists } from "./errors.ts";
import type { CreateOptions, FileContent, FileSystem, OpenedFile } from "./file-system.ts";
import { statusIfExists } from "./walk.ts";

/** Each file's commit waits for the disk, and those made together share one wait. */
export const COPIES_AT_ONCE = 16;

interface Location {
  readonly fs: FileSystem;
  readonly path: string;
}

export async function copyFile(
  source: Location,
  target: Location,
  options?: CreateOptions,
  through: (content: OpenedFile) => FileContent = (content) => content,
): Promise<void> {
  const content = await source.fs.open(source.path);
  await target.fs.create(target.path, through(content), options).finally(() => content.destroy());
}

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
  await inLanes<FileStatus>([top], COPIES_AT_ONCE, async ({ path, type }) => {
    const copy = joinPath(destination, path.slice(source.length));
    if (type === "FILE") return copyFile({ fs, path }, { fs: target, path: copy });
    await target.mkdirs(copy);
    return fs.list(path);
  });
}
