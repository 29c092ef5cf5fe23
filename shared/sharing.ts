import type { JobSummary } from "./report/job-report.ts";

/** What a link may show beyond the report. Each is off until it is chosen. */
export const SHARED_PARTS = ["output", "source", "logs", "data"] as const;
export type SharedPart = (typeof SHARED_PARTS)[number];

export interface ShareSettings {
  readonly shows: readonly SharedPart[];
  /** Epoch milliseconds, or null for never. */
  readonly expireTime: number | null;
}

export interface ShareLink extends ShareSettings {
  /** The page is `/share/TOKEN`. */
  readonly token: string;
  readonly jobId: string;
  readonly jobName: string;
  readonly createTime: number;
}

export interface ShareLinkList {
  readonly links: readonly ShareLink[];
  /** The name by which other machines reach the server, unless it listens on loopback alone. */
  readonly networkHost?: string;
}

/** What `/api/jobs/ID` and `/api/shared/TOKEN` answer. The token's holder is shown every part. */
export interface JobOverview {
  readonly job: JobSummary;
  readonly shows: readonly SharedPart[];
}
