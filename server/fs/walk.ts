import { isErrorKind } from "../../shared/errors.ts";
import type { FileStatus } from "../../shared/file-status.ts";
import type { FileSystem } from "./file-system.ts";

export async function statusIfExists(
  fs: Pick<FileSystem, "status">,
  path: string,
): Promise<FileStatus | undefined> {
  try {
    return await fs.status(path);
  } catch (error) {
    if (isErrorKind(error, "fileNotFound", "parentNotDirectory")) return undefined;
    throw error;
  }
}

/** `top` and everything below it, each folder before its children. */
export async function* walk(
  fs: Pick<FileSystem, "list">,
  top: FileStatus,
): AsyncGenerator<FileStatus> {
  yield top;
  if (top.type === "FILE") return;
  for (const child of await fs.list(top.path)) {
    if (child.type === "FILE") yield child;
    else yield* walk(fs, child);
  }
}
