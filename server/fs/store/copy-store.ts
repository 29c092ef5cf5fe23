import { open, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { isErrorKind } from "../../../shared/errors.ts";
import type { BackupReport } from "../../../shared/storage-api.ts";
import { Database } from "../../db/database.ts";
import { syncFolder } from "../sync-folder.ts";
import { BlockMap } from "./blocks/block-map.ts";
import type { LocatedBlock } from "./blocks/block-reader.ts";
import { bytesOf } from "./blocks/replicas.ts";
import { prepareReplica, Volumes } from "./blocks/volumes.ts";
import { InodeTable } from "./namespace/inode-table.ts";
import type { StoreParts } from "./parts.ts";

const COPIES_AT_ONCE = 8;

interface KeptBlock {
  readonly id: number;
  readonly file: number;
}

/** Copies the database to `file`, and one verified replica of each block to a volume beside it. */
export async function copyStore(
  parts: StoreParts,
  file: string,
  signal?: AbortSignal,
): Promise<BackupReport> {
  // In one turn, so that no block of the snapshot is collected before it is held.
  parts.database.run("VACUUM INTO ?", file);
  const kept = parts.database.all<KeptBlock>("SELECT id, file FROM blocks WHERE file IS NOT NULL");
  const release = parts.collector.hold(kept);
  let copy: Database | undefined;
  try {
    await syncFile(file);
    copy = new Database(file);
    const report = await copyBlocks(parts, copy, path.dirname(file), kept, signal);
    // libsql closes lazily, and nothing may change in the copy once it is reported done.
    copy.all("PRAGMA journal_mode = DELETE");
    return report;
  } finally {
    release();
    copy?.close();
  }
}

async function copyBlocks(
  parts: StoreParts,
  copy: Database,
  folder: string,
  kept: readonly KeptBlock[],
  signal?: AbortSignal,
): Promise<BackupReport> {
  copy.run("DELETE FROM volumes");
  const [volume] = new Volumes(copy, folder).active;
  const blocks = new BlockMap(copy);
  const lost: KeptBlock[] = [];
  const shards = new Set<string>();
  const queue = [...kept];
  let bytes = 0;
  const lane = async (): Promise<void> => {
    for (let next = queue.pop(); next; next = queue.pop()) {
      signal?.throwIfAborted();
      const block = parts.volumes.locate(blocks.get(next.id)!);
      const target = await prepareReplica(volume, block.id);
      shards.add(path.dirname(target));
      if (await copyBlock(block, target)) bytes += block.length;
      else lost.push(next);
    }
  };
  // All lanes are waited for, so that none is still writing when a failed backup is removed.
  const lanes = Array.from({ length: COPIES_AT_ONCE }, () => lane().finally(() => queue.splice(0)));
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
  await Promise.all(Array.from(shards, syncFolder));
  copy.transaction(() => {
    copy.run(
      "UPDATE blocks SET volumes = json_array(CAST(? AS INTEGER)), damaged = '[]'",
      volume.id,
    );
    for (const { id } of lost) blocks.setReplicas(id, [], [volume.id]);
  });
  const inodes = new InodeTable(copy);
  const damagedFiles = [...new Set(lost.flatMap(({ file }) => inodes.pathOf(file) ?? []))];
  return { blocks: kept.length - lost.length, bytes, damagedFiles };
}

/** False if no replica is good. */
async function copyBlock(block: LocatedBlock, target: string): Promise<boolean> {
  try {
    await writeFile(target, bytesOf(block));
  } catch (error) {
    if (!isErrorKind(error, "corruptData")) throw error;
    await rm(target);
    return false;
  }
  await syncFile(target);
  return true;
}

async function syncFile(file: string): Promise<void> {
  const handle = await open(file, "r+");
  await handle.datasync().finally(() => handle.close());
}
