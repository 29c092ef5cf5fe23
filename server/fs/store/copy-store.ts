import { open, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { isErrorKind } from "../../../shared/errors.ts";
import type { BackupReport } from "../../../shared/storage-api.ts";
import { Database } from "../../db/database.ts";
import { inLanes } from "../concurrency.ts";
import { syncFolder } from "../sync-folder.ts";
import { BlockMap } from "./blocks/block-map.ts";
import type { LocatedBlock } from "./blocks/block-reader.ts";
import { bytesOf } from "./blocks/replicas.ts";
import { prepareReplica, Volumes } from "./blocks/volumes.ts";
import { InodeTable } from "./namespace/inode-table.ts";
import type { StoreParts } from "./parts.ts";

const COPIES_AT_ONCE = 8;

/** Copies the database to `file`, and one verified replica of each block to a volume beside it. */
export function copyStore(
  parts: StoreParts,
  file: string,
  signal?: AbortSignal,
): Promise<BackupReport> {
  return parts.collector.holdingAll(async () => {
    await parts.database.copyTo(file);
    await syncFile(file);
    const copy = new Database(file);
    try {
      const report = await copyBlocks(parts, copy, path.dirname(file), signal);
      // libsql closes lazily, and nothing may change in the copy once it is reported done.
      copy.all("PRAGMA journal_mode = DELETE");
      return report;
    } finally {
      copy.close();
    }
  });
}

async function copyBlocks(
  parts: StoreParts,
  copy: Database,
  folder: string,
  signal?: AbortSignal,
): Promise<BackupReport> {
  copy.run("DELETE FROM volumes");
  const [volume] = new Volumes(copy, folder).active;
  const [blocks, inodes] = [new BlockMap(copy), new InodeTable(copy)];
  const totals = { blocks: 0, bytes: 0 };
  const damagedFiles = new Set<string | undefined>();
  const shards = new Set<string>();
  for await (const batch of blocks.survey()) {
    const lost = new Set<number>();
    await inLanes(batch, COPIES_AT_ONCE, async ({ id, file, length }) => {
      signal?.throwIfAborted();
      const target = await prepareReplica(volume, id);
      shards.add(path.dirname(target));
      if (await copyBlock(parts.volumes.locate(blocks.get(id)!), target)) {
        totals.blocks += 1;
        totals.bytes += length;
      } else {
        lost.add(id);
        damagedFiles.add(inodes.pathOf(file));
      }
    });
    copy.transaction(() => {
      for (const { id } of batch) {
        if (lost.has(id)) blocks.setReplicas(id, [], [volume.id]);
        else blocks.setReplicas(id, [volume.id], []);
      }
    });
  }
  await Promise.all(Array.from(shards, syncFolder));
  return { ...totals, damagedFiles: [...damagedFiles].filter((each) => each !== undefined) };
}

/** False if no replica is good. */
async function copyBlock(block: LocatedBlock, target: string): Promise<boolean> {
  try {
    await writeFile(target, bytesOf(block), { flush: true });
    return true;
  } catch (error) {
    if (!isErrorKind(error, "corruptData")) throw error;
    await rm(target);
    return false;
  }
}

async function syncFile(file: string): Promise<void> {
  const handle = await open(file, "r+");
  await handle.datasync().finally(() => handle.close());
}
