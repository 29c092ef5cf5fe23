import type { BlockReport, FsckEntry, FsckReport } from "../../../shared/storage-api.ts";
import { pacer } from "../pacer.ts";
import type { Block } from "./blocks/block-map.ts";
import { blockName } from "./blocks/placement.ts";
import { inspectReplica, isMissing } from "./blocks/replicas.ts";
import { volumeName } from "./blocks/volumes.ts";
import { READ } from "./namespace/actor.ts";
import { toStatus, type Entry } from "./namespace/inode.ts";
import type { UserTree } from "./namespace/user-tree.ts";
import type { StoreParts } from "./parts.ts";

type Replica = BlockReport["replicas"][number];

/** A file's blocks as the block map has them, and whether each replica is there at all. */
export function describeBlocks(
  { blocks, volumes }: StoreParts,
  tree: UserTree,
  path: string,
): BlockReport[] {
  return blocks.ofFile(tree.file(path, READ).inode.id).map((block) => {
    const replicas = [...block.volumes, ...block.damaged].map((id): Replica => {
      const recorded = block.volumes.includes(id) ? "good" : "corrupt";
      const state = isMissing(block, volumes.among([id])[0]) ? "missing" : recorded;
      return { volume: volumeName(id), state };
    });
    return toReport(block, replicas);
  });
}

/** Reads every replica below `path`, reports what it finds, and hands the damage to the healer. */
export async function fsck(
  parts: StoreParts,
  tree: UserTree,
  path: string,
  listsAll: boolean,
  signal?: AbortSignal,
): Promise<FsckReport> {
  const entries: FsckEntry[] = [];
  const totals = {
    folders: 0,
    files: 0,
    length: 0,
    blocks: 0,
    goodReplicas: 0,
    missingReplicas: 0,
  };
  const faults = {
    underReplicatedBlocks: 0,
    overReplicatedBlocks: 0,
    missingBlocks: 0,
    corruptBlocks: 0,
  };
  const pace = pacer();
  for await (const entry of walkTree(tree, tree.get(path))) {
    await pace();
    if (signal?.aborted) break;
    const { isFile, replication } = entry.inode;
    const blocks = isFile ? await inspectFile(parts, entry) : [];
    totals[isFile ? "files" : "folders"] += 1;
    let isSound = true;
    for (const { length, replicas } of blocks) {
      const good = replicas.filter(({ state }) => state === "good").length;
      totals.blocks += 1;
      totals.length += length;
      totals.goodReplicas += good;
      if (good === 0)
        faults[
          replicas.some(({ state }) => state === "corrupt") ? "corruptBlocks" : "missingBlocks"
        ] += 1;
      else if (good > replication) faults.overReplicatedBlocks += 1;
      else if (good < replication) {
        faults.underReplicatedBlocks += 1;
        totals.missingReplicas += replication - good;
      }
      isSound &&= good >= replication && good === replicas.length;
    }
    if (listsAll || !isSound) entries.push({ status: toStatus(entry), blocks });
  }
  return {
    path,
    isHealthy: faults.missingBlocks + faults.corruptBlocks === 0,
    volumes: parts.volumes.online().length,
    defaultReplication: parts.defaults.replication,
    ...totals,
    ...faults,
    entries,
  };
}

async function* walkTree(tree: UserTree, top: Entry): AsyncGenerator<Entry> {
  yield top;
  if (top.inode.isFile) return;
  for await (const batch of tree.children(top)) {
    for (const child of batch) {
      if (child.inode.isFile) yield child;
      else yield* walkTree(tree, child);
    }
  }
}

async function inspectFile(parts: StoreParts, { inode }: Entry): Promise<BlockReport[]> {
  const blocks = parts.blocks.ofFile(inode.id);
  const release = parts.collector.hold(blocks);
  try {
    const reports: BlockReport[] = [];
    for (const block of blocks) {
      const replicas = await Promise.all(
        [...block.volumes, ...block.damaged].map(async (id) => ({
          volume: volumeName(id),
          state: await inspectReplica(block, parts.volumes.among([id])[0]),
        })),
      );
      if (replicas.some(({ state }) => state !== "good")) parts.healer.examine(block.id);
      else parts.healer.review(block, inode.replication);
      reports.push(toReport(block, replicas));
    }
    return reports;
  } finally {
    release();
  }
}

function toReport({ id, position, length }: Block, replicas: readonly Replica[]): BlockReport {
  return { name: blockName(id), offset: position, length, replicas };
}
