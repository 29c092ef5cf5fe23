import type { JobSummary } from "./report/job-report.ts";

export const IMPORT_URL = "/api/imports";
export const MAX_IMPORT_MIB = 256;

/** One file's refusal does not stop the others. */
export interface ImportResult {
  readonly jobs: readonly JobSummary[];
  /** Each names its file, the cause and the next step. */
  readonly refusals: readonly string[];
}
