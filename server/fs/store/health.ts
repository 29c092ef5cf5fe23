import { statSync } from "node:fs";
import type { FsStatus } from "../../../shared/file-status.ts";
import type { StorageReport, VolumeReport } from "../../../shared/storage-api.ts";
import type { BlockHealth } from "./blocks/block-map.ts";
import { spaceOf } from "./blocks/placement.ts";
import { ROOT_ID } from "./namespace/inode.ts";
import type { StoreParts } from "./parts.ts";

const DAMAGED_FILES_SHOWN = 100;

/** Volumes that share a disk count it once. */
export function capacityOf({ volumes, inodes }: StoreParts): FsStatus {
  const disks = new Map(
    volumes.online().map((volume) => [statSync(volume.folder).dev, spaceOf(volume)]),
  );
  const sum = (field: "capacity" | "remaining"): number =>
    [...disks.values()].reduce((total, disk) => total + (disk?.[field] ?? 0), 0);
  const { length, space } = inodes.get(ROOT_ID)!;
  return {
    capacity: sum("capacity"),
    used: Math.min(space, length * volumes.active.length),
    remaining: sum("remaining"),
  };
}

/** What the block map knows. Only fsck reads the replicas. */
export async function storageReport(parts: StoreParts): Promise<StorageReport> {
  const tallies = parts.volumes.all.map((volume) => ({
    volume,
    space: spaceOf(volume),
    used: 0,
    replicas: 0,
  }));
  const damagedFiles = new Set<string>();
  const counts = { blocks: 0, underReplicatedBlocks: 0, lostBlocks: 0 };
  const count = (block: BlockHealth): void => {
    const holders = tallies.filter(
      ({ volume, space }) => space && block.volumes.includes(volume.id),
    );
    for (const tally of holders) {
      tally.used += block.length;
      tally.replicas += 1;
    }
    counts.blocks += 1;
    if (holders.length === 0) {
      const path = parts.inodes.pathOf(block.file);
      if (path) counts.lostBlocks += 1;
      if (path && damagedFiles.size < DAMAGED_FILES_SHOWN) damagedFiles.add(path);
    } else if (holders.length < Math.min(block.replication, parts.volumes.active.length)) {
      counts.underReplicatedBlocks += 1;
    }
  };
  for await (const batch of parts.blocks.survey()) batch.forEach(count);
  const volumes = tallies
    .filter(({ volume, replicas }) => !volume.isRetired || replicas > 0)
    .map(({ volume: { name, folder, isRetired }, space, used, replicas }): VolumeReport => {
      const state = isRetired ? "retired" : space ? "online" : "offline";
      return { name, folder, state, capacity: 0, remaining: 0, ...space, used, replicas };
    });
  const { files, folders, length } = parts.inodes.get(ROOT_ID)!;
  return {
    volumes,
    files,
    folders,
    length,
    ...counts,
    damagedFiles: [...damagedFiles],
    ...parts.defaults,
  };
}
