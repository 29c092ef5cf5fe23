import type { AttemptLogs, JobDetails } from "../../shared/job-details.ts";
import type { JobEvent } from "../../shared/job-events.ts";
import type { JobRequest } from "../../shared/job-request.ts";

/** Takes a job and gives job events. */
export interface Runner {
  /** Refuses, with a HowdahError, a job that cannot start. No task has run by then. */
  accept(request: JobRequest, user: string): Promise<AcceptedJob>;
}

/** Holds its inputs and a place for its output, so it must be run. */
export interface AcceptedJob {
  readonly details: JobDetails;
  /** Set for a job on a cluster, which outlives this server: aborting `run` only stops following it. */
  readonly remote?: RemoteJob;
  /**
   * Gives `jobSubmitted` before it returns, and `jobFinished` last, once the output is committed or
   * dropped. Never rejects. Aborting the signal kills the job, and a string reason says why.
   */
  run(jobId: string, observer: JobObserver, signal: AbortSignal): Promise<void>;
}

export interface RemoteJob {
  readonly id: string;
  kill(user: string): Promise<void>;
}

export interface JobObserver {
  event(event: JobEvent): void;
  /** All that an attempt has printed so far, capped. Comes before its `attemptFinished`. */
  logs(attemptId: string, logs: AttemptLogs): void;
  /** For a job whose details were not known when it was accepted. */
  details?(details: JobDetails): void;
}
