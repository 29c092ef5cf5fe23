import { HowdahError } from "../../../shared/errors.ts";
import type { JobEvent, JobSubmitted } from "../../../shared/job-events.ts";

/** A whole job, as it ran elsewhere. */
export type ImportedJob = readonly [JobSubmitted, ...JobEvent[]];

export const JOB_ID = /job_[a-z]*\d+_\d+/;

export function refusal(fileName: string, reason: string): HowdahError {
  return new HowdahError("illegalArgument", `Cannot import ${fileName}: ${reason}`);
}
