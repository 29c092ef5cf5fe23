import { messageOf } from "../../shared/errors.ts";
import type { JobDetails } from "../../shared/job-details.ts";
import type { JobEvent } from "../../shared/job-events.ts";
import type { AcceptedJob } from "../engine/runner.ts";

/** A job that was waiting when the server died. It keeps its id and submit time. */
export function requeuedJob(
  submitted: JobEvent,
  details: JobDetails,
  accept: () => Promise<AcceptedJob>,
): AcceptedJob {
  return {
    details,
    async run(id, observer, signal) {
      observer.event(submitted);
      const event = (next: JobEvent): void => {
        if (next.type !== "jobSubmitted") observer.event(next);
      };
      await accept().then(
        (job) => job.run(id, { ...observer, event }, signal),
        (error: unknown) => event(refusal(error)),
      );
    },
  };
}

/** A quick job can commit its output before its start is on disk, and is then refused here. */
function refusal(error: unknown): JobEvent {
  const message = `Howdah stopped unexpectedly, and this job could not start again: ${messageOf(error)}\nIf its output folder is there, it is complete.`;
  return {
    type: "jobFinished",
    time: Date.now(),
    state: "FAILED",
    jobCounters: {},
    diagnostic: { message },
  };
}
