import type { JobState, JobSummary } from "./report/job-report.ts";

export const JOB_SORT_KEYS = ["submitted", "name", "user", "state", "duration"] as const;
export type JobSortKey = (typeof JOB_SORT_KEYS)[number];

/** A job must match all that is given. Times are epoch milliseconds, and bounds are included. */
export interface JobQuery {
  /** Words to find in its id, name, user or paths, in any case. */
  readonly search?: string;
  readonly user?: string;
  readonly queue?: string;
  readonly state?: readonly JobState[];
  readonly output?: string;
  /** Bounds on when it was submitted. */
  readonly from?: number;
  readonly to?: number;
  readonly startedTimeBegin?: number;
  readonly startedTimeEnd?: number;
  readonly finishedTimeBegin?: number;
  readonly finishedTimeEnd?: number;
  /** By default, the newest first. */
  readonly sort?: JobSortKey;
  readonly order?: "asc" | "desc";
  readonly offset?: number;
  readonly limit?: number;
}

export interface JobList {
  /** How many match, on all pages. */
  readonly total: number;
  readonly jobs: readonly JobSummary[];
}

/** What `/api/events` sends to a list. */
export interface JobListNews {
  /** Changes when a job is added or removed, or changes state. */
  readonly version: number;
  readonly running: readonly JobSummary[];
}
