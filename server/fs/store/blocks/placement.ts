import { statfsSync } from "node:fs";
import { HowdahError, messageOf } from "../../../../shared/errors.ts";
import { errorCode } from "../../errors.ts";

/** Kept free, so that the database can still record the deletions that make room. */
const RESERVE_BYTES = 64 * 2 ** 20;
const RESERVE_SHARE = 0.05;

export interface VolumeFolder {
  readonly id: number;
  readonly folder: string;
}

export function blockName(id: number): string {
  return `blk_${id}`;
}

/** Nothing if the volume is gone. */
export function spaceOf({
  folder,
}: VolumeFolder): { capacity: number; remaining: number } | undefined {
  try {
    const { bsize, blocks, bavail } = statfsSync(folder);
    const capacity = blocks * bsize;
    const reserve = Math.min(RESERVE_BYTES, Math.floor(capacity * RESERVE_SHARE));
    return { capacity, remaining: Math.max(0, bavail * bsize - reserve) };
  } catch {
    return undefined;
  }
}

/** The volumes that have room, starting at a different one for each `turn`. */
export function volumesInTurn(volumes: readonly VolumeFolder[], turn: number): VolumeFolder[] {
  const rotated = volumes.map((_, index) => volumes[(index + turn) % volumes.length]);
  return rotated.filter((volume) => spaceOf(volume)?.remaining);
}

/** Why not even one replica could be written. With no cause, no volume had room. */
export function writeFailure(volumes: readonly VolumeFolder[], cause?: unknown): HowdahError {
  const folders = volumes.map(({ folder }) => folder).join(", ");
  const isFull = cause ? /ENOSPC|EDQUOT/.test(errorCode(cause) ?? "") : volumes.some(spaceOf);
  const message = isFull
    ? `The disk is full: no space is left in ${folders}. Delete files and empty the trash, or add a volume with --volumes.`
    : `Cannot write to ${folders} (${cause ? messageOf(cause) : "it is gone"}). Check the disk, then restart Howdah.`;
  return new HowdahError("io", message, { cause });
}
