import { HowdahError, isErrorKind } from "../../shared/errors.ts";
import { baseName, isWithin, joinPath, parentPath, splitPath } from "../../shared/paths.ts";
import type { FileSystem } from "./file-system.ts";
import { statusIfExists } from "./walk.ts";

// Hadoop's layout: TRASH/Current/ORIGINAL/PATH, and TRASH/yyMMddHHmmss for a checkpoint of Current.

export const TRASH_INTERVAL_MS = 7 * 24 * 60 * 60 * 1000;
const CURRENT = "Current";

/** Gives the new path, or nothing if `path` is in the trash already. */
export async function moveToTrash(fs: FileSystem, path: string): Promise<string | undefined> {
  const root = await fs.trashRoot(path);
  await fs.status(path);
  if (isWithin(path, root)) return undefined;
  if (isWithin(root, path)) {
    throw new HowdahError("io", `Cannot move "${path}" to the trash, as it contains the trash.`);
  }
  const folder = await makeFolder(fs, joinPath(root, CURRENT, parentPath(path)));
  for (
    let target = joinPath(folder, baseName(path));
    ;
    target = stamped(joinPath(folder, baseName(path)))
  ) {
    try {
      await fs.move(path, target);
      return target;
    } catch (error) {
      if (!isErrorKind(error, "alreadyExists")) throw error;
    }
  }
}

/** Never overwrites. Without `originalPath`, the path within the trash tells where to go. */
export async function restoreFromTrash(
  fs: FileSystem,
  path: string,
  originalPath?: string,
): Promise<string> {
  const root = await fs.trashRoot(path);
  const names = splitPath(path).slice(splitPath(root).length + 1);
  if (!isWithin(path, root) || names.length === 0) {
    throw new HowdahError("illegalArgument", `${path} is not something in the trash ${root}.`);
  }
  await fs.status(path);
  const target = originalPath ?? joinPath(...names);
  if (await statusIfExists(fs, target)) {
    throw new HowdahError(
      "alreadyExists",
      `${target} exists again. Rename or delete it, then restore.`,
    );
  }
  await fs.mkdirs(parentPath(target));
  await fs.move(path, target);
  return target;
}

/** As Hadoop does it: deletes the checkpoints older than the interval, and makes Current one. */
export async function expunge(fs: FileSystem, intervalMs: number): Promise<void> {
  const root = await fs.trashRoot("/");
  if (!(await statusIfExists(fs, root))) return;
  const expired = checkpointName(Date.now() - intervalMs);
  for (const { path } of await fs.list(root)) {
    const name = baseName(path);
    if (intervalMs === 0 || (/^\d{12}\b/.test(name) && name < expired)) {
      await fs.delete(path, { recursive: true });
    } else if (name === CURRENT) {
      const checkpoint = joinPath(root, checkpointName(Date.now()));
      await fs.move(
        path,
        (await statusIfExists(fs, checkpoint)) ? `${checkpoint}-${Date.now()}` : checkpoint,
      );
    }
  }
}

/** Goes around a deleted file that has the name of a folder on the way. */
async function makeFolder(fs: FileSystem, path: string): Promise<string> {
  try {
    await fs.mkdirs(path, { permission: "700" });
    return path;
  } catch (error) {
    if (!isErrorKind(error, "alreadyExists", "parentNotDirectory")) throw error;
    let obstacle = path;
    while (!(await statusIfExists(fs, obstacle))) obstacle = parentPath(obstacle);
    if (!obstacle.includes(`/${CURRENT}/`)) throw error;
    return makeFolder(fs, stamped(obstacle) + path.slice(obstacle.length));
  }
}

/** The name is cut so that it stays within the limit on names. */
function stamped(path: string): string {
  return joinPath(parentPath(path), baseName(path).slice(0, 240).toWellFormed() + Date.now());
}

function checkpointName(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().replace(/\D/g, "").slice(2, 14);
}
