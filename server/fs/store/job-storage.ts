import { randomUUID } from "node:crypto";
import { rename, rm } from "node:fs/promises";
import nativePath from "node:path";
import { HowdahError } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { baseName, joinPath, parentPath } from "../../../shared/paths.ts";
import { outputExists } from "../errors.ts";
import type { JobStorage, OutputStage, PinnedFiles } from "../job-storage.ts";
import { pacer } from "../pacer.ts";
import { syncFolder } from "../sync-folder.ts";
import type { WrittenFile } from "../task-io.ts";
import type { Block } from "./blocks/block-map.ts";
import { prepareReplica, STAGING_FOLDER } from "./blocks/volumes.ts";
import { layoutFor } from "./file-changes.ts";
import { READ } from "./namespace/actor.ts";
import type { Layout } from "./namespace/inode.ts";
import { namesOf } from "./namespace/limits.ts";
import { FILE_MODE, FOLDER_MODE, type UserTree } from "./namespace/user-tree.ts";
import type { StoreParts } from "./parts.ts";
import { StoreFileSystem } from "./store-file-system.ts";
import type { StoreLocation } from "./task-files.ts";

interface OutputFile {
  readonly name: string;
  readonly length: number;
  readonly blocks: readonly Block[];
}

export function storeJobStorage(parts: StoreParts, tree: UserTree): JobStorage {
  return {
    scheme: "HDFS",
    fs: new StoreFileSystem(parts, tree),
    pin: (files) => pin(parts, tree, files),
    stageOutput: async (path, { replaces = false, ...layout } = {}) =>
      stageOutput(parts, tree, path, layoutFor(parts, layout), replaces),
  };
}

async function pin(
  parts: StoreParts,
  tree: UserTree,
  files: readonly FileStatus[],
): Promise<PinnedFiles> {
  const locations: StoreLocation[] = [];
  const releases: (() => void)[] = [];
  const release = (): void => {
    for (const each of releases) each();
    parts.healer.chore.request();
  };
  const pace = pacer();
  try {
    for (const { path, length, fileId } of files) {
      const { inode } = tree.file(path, READ);
      if (inode.id !== fileId || inode.length < length) {
        throw new HowdahError(
          "io",
          `${path} changed while the job was starting. Run the job again.`,
        );
      }
      const blocks = parts.blocks.ofFile(inode.id).map((block) => parts.volumes.locate(block));
      releases.push(parts.collector.hold(blocks));
      locations.push({ kind: "store", path, length, blocks, suspects: parts.suspects });
      await pace();
    }
  } catch (error) {
    release();
    throw error;
  }
  return { locations, release };
}

function stageOutput(
  parts: StoreParts,
  tree: UserTree,
  path: string,
  layout: Layout,
  replaces: boolean,
): OutputStage {
  const refuseExisting = (): void => {
    if (tree.find(path)) throw outputExists(path);
  };
  if (!replaces) refuseExisting();
  // To replace something takes the leave to make its sibling.
  tree.checkCreation(replaces ? joinPath(parentPath(path), randomUUID()) : path);
  const stage = nativePath.join(STAGING_FOLDER, randomUUID());
  const volumes = parts.volumes.active.map(({ id, folder }) => ({ id, folder }));
  const abort = async (): Promise<void> => {
    const options = { recursive: true, force: true, maxRetries: 3 };
    await Promise.all(volumes.map(({ folder }) => rm(nativePath.join(folder, stage), options)));
  };
  const publish = (files: readonly OutputFile[]): void => {
    refuseExisting();
    const { id: parent, group } = tree.makeRoom(path);
    const owner = tree.actor.name;
    const folder = parts.inodes.add({ owner, group, mode: FOLDER_MODE }, parent, baseName(path));
    for (const { name, length, blocks } of [
      ...files,
      { name: "_SUCCESS", length: 0, blocks: [] },
    ]) {
      namesOf(joinPath(path, name));
      const file = parts.inodes.add(
        { owner, group, mode: FILE_MODE, layout, length },
        folder.id,
        name,
      );
      parts.blocks.put(file.id, blocks);
    }
  };
  return {
    target: { kind: "store", volumes, stage, ...layout },
    async commit(files) {
      await adopt(parts, files, layout, publish);
      abort().catch(parts.onError);
    },
    abort,
  };
}

/** Moves what tasks wrote in among the blocks, durably, then runs `publish` in a transaction. */
async function adopt(
  parts: StoreParts,
  written: readonly WrittenFile[],
  layout: Layout,
  publish: (files: readonly OutputFile[]) => void,
): Promise<void> {
  const files = written.map(({ name, location }) => ({
    name,
    length: location.length,
    blocks: (location as StoreLocation).blocks.map((draft) => ({
      ...draft,
      id: parts.blocks.newId(),
      volumes: draft.replicas.map(({ volume }) => volume),
      damaged: [],
    })),
  }));
  const blocks = files.flatMap((file) => file.blocks);
  const release = parts.collector.hold(blocks);
  try {
    await parts.collector.removing;
    const shards = new Set<string>();
    for (const { id, replicas } of blocks) {
      for (const { volume, file } of replicas) {
        const target = await prepareReplica(parts.volumes.among([volume])[0], id);
        await rename(file, target);
        shards.add(nativePath.dirname(target));
      }
    }
    await Promise.all(Array.from(shards, syncFolder));
    await parts.database.write(() => publish(files));
    for (const block of blocks) parts.healer.review(block, layout.replication);
  } catch (error) {
    for (const { id } of blocks) parts.collector.tidy(id);
    throw error;
  } finally {
    release();
  }
}
