import { baseName } from "../../../../shared/paths.ts";

/** Hadoop's input formats pass over names that start with `_` or `.`. */
export function isSkippedByJobs(path: string): boolean {
  return /^[_.]/.test(baseName(path));
}

export const SKIPPED_NAMES = "Jobs skip names that start with “_” or “.”";
