import { statfsSync } from "node:fs";
import { HowdahError } from "../../shared/errors.ts";

const MIB = 2 ** 20;
const HEADROOM_BYTES = 1024 * MIB;
const HEADROOM_SHARE = 0.2;

/** By folder. A task's process serves one job, so this is that job's doing. */
const tallies = new Map<string, { written: number; checkedAt: number }>();

/**
 * Called before a task writes. It ends a job that is filling the disk while there is still room
 * for uploads, the history and jobs that write less.
 */
export function leaveHeadroom(folder: string, bytes: number): void {
  const tally = tallies.get(folder) ?? { written: 0, checkedAt: 0 };
  tallies.set(folder, tally);
  const written = (tally.written += bytes);
  if (written - tally.checkedAt < MIB) return;
  const { bsize, blocks, bavail } = statfsSync(folder);
  const free = bavail * bsize;
  if (free < Math.min(written, HEADROOM_BYTES, blocks * bsize * HEADROOM_SHARE)) {
    throw new HowdahError(
      "io",
      `The disk is nearly full: the job has written at least ${Math.round(written / MIB)} MiB, and ${Math.round(free / MIB)} MiB are left. Look for a loop that writes without end, or free some space and run it again.`,
    );
  }
  tally.checkedAt = written;
}
