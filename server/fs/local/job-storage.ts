import { randomUUID } from "node:crypto";
import { accessSync, constants } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import nativePath from "node:path";
import { joinPath, parentPath } from "../../../shared/paths.ts";
import { outputExists, parentNotDirectory } from "../errors.ts";
import type { FileSystem } from "../file-system.ts";
import type { JobStorage, OutputStage } from "../job-storage.ts";
import { syncFolder } from "../sync-folder.ts";
import { statusIfExists } from "../walk.ts";
import { LocalFileSystem } from "./local-file-system.ts";
import { toNativePath } from "./native-path.ts";
import { onPath } from "./os-errors.ts";
import type { LocalLocation } from "./task-files.ts";

export function localJobStorage(): JobStorage {
  const fs = new LocalFileSystem();
  return {
    scheme: "FILE",
    fs,
    async pin(files) {
      const locations: LocalLocation[] = [];
      for (const { path, length } of files) {
        const file = toNativePath(path);
        await onPath(path, () => accessSync(file, constants.R_OK));
        locations.push({ kind: "local", file, length });
      }
      return { locations, release() {} };
    },
    stageOutput: (path, options) => stageOutput(fs, path, options?.replaces),
  };
}

/** Tasks write into a hidden folder on the output's disk, which one rename turns into the output. */
async function stageOutput(fs: FileSystem, path: string, replaces = false): Promise<OutputStage> {
  const refuseExisting = async (): Promise<void> => {
    if (await statusIfExists(fs, path)) throw outputExists(path);
  };
  if (!replaces) await refuseExisting();
  const ancestor = await nearestFolder(fs, parentPath(path));
  const folder = toNativePath(joinPath(ancestor, `_temporary-${randomUUID()}`));
  await onPath(ancestor, () => mkdir(folder));
  return {
    target: { kind: "local", folder },
    commit: (files) =>
      onPath(path, async () => {
        const names = new Map(
          files.map(({ name, location }) => [(location as LocalLocation).file, name]),
        );
        for (const draft of await readdir(folder)) {
          const file = nativePath.join(folder, draft);
          const name = names.get(file);
          await (name === undefined ? rm(file) : rename(file, nativePath.join(folder, name)));
        }
        await writeFile(nativePath.join(folder, "_SUCCESS"), "");
        await syncFolder(folder);
        await refuseExisting();
        await fs.mkdirs(parentPath(path));
        await rename(folder, toNativePath(path));
        await syncFolder(toNativePath(parentPath(path)));
      }),
    abort: () => rm(folder, { recursive: true, force: true, maxRetries: 3 }),
  };
}

async function nearestFolder(fs: FileSystem, path: string): Promise<string> {
  const status = await statusIfExists(fs, path);
  if (status?.type === "FILE") throw parentNotDirectory(path);
  return status ? path : nearestFolder(fs, parentPath(path));
}
