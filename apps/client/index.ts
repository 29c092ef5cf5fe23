import { findServer, type ConnectOptions } from "./connection.ts";
import { Howdah } from "./howdah.ts";

export type { FileSystem } from "../../server/fs/file-system.ts";
export { HowdahError } from "../../shared/errors.ts";
export type { FileStatus } from "../../shared/file-status.ts";
export type { JobReport, JobSummary } from "../../shared/report/job-report.ts";
export type { ConnectOptions } from "./connection.ts";
export { JobError, type Howdah } from "./howdah.ts";
export type { JobHandle, JobResult } from "./job-handle.ts";
export type { JobSpec, StreamingSpec } from "./job-spec.ts";

/** Finds the server as the commands do. */
export async function connect(options?: ConnectOptions): Promise<Howdah> {
  return new Howdah(findServer(options));
}
