import { HowdahError } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { joinPath, parentPath } from "../../../shared/paths.ts";
import { alreadyExists, outputExists, parentNotDirectory } from "../../fs/errors.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { statusIfExists } from "../../fs/walk.ts";

// Hadoop leaves these checks to the client that submits a job.

export const STAGING_PROPERTY = "yarn.app.mapreduce.am.staging-dir";
export const DEFAULT_STAGING = "/tmp/hadoop-yarn/staging";

export async function checkOutput(fs: FileSystem, output: string): Promise<void> {
  if (await statusIfExists(fs, output)) throw outputExists(output);
  let nearest: FileStatus | undefined;
  for (let path = parentPath(output); !nearest; path = parentPath(path)) {
    nearest = await statusIfExists(fs, path);
  }
  if (nearest.type === "FILE") throw parentNotDirectory(nearest.path);
  await fs.checkAccess(nearest.path, "-wx");
}

/** Where the application master expects a job's files. It deletes the folder when it ends. */
export function jobFolderOf(root: string, user: string, jobId: string): string {
  return joinPath(root, user, ".staging", jobId);
}

/** Whoever owned the folder above could change the job's code before it ran. */
export async function makeJobFolder(fs: FileSystem, folder: string, user: string): Promise<void> {
  const area = parentPath(folder);
  await fs.mkdirs(area, { permission: "700" });
  const { owner, permission } = await fs.status(area);
  if (owner !== user) {
    throw new HowdahError(
      "accessDenied",
      `The staging folder ${area} belongs to ${owner}, not to ${user}. Have it given back with \`hdfs dfs -chown\`, or deleted.`,
    );
  }
  if (permission !== "700") await fs.setPermission(area, "700");
  if (await statusIfExists(fs, folder)) throw alreadyExists(folder);
  await fs.mkdirs(folder, { permission: "700" });
}

/** Hadoop leaves an empty output after a failure, and after a kill its work in progress too. */
export async function removeLeftovers(
  fs: FileSystem,
  folder: string,
  output: string,
): Promise<void> {
  await fs.delete(folder, { recursive: true });
  await fs.delete(joinPath(output, "_temporary"), { recursive: true });
  await fs.delete(output);
}
