import { HowdahError } from "../../shared/errors.ts";
import type { AttemptLogs, JobDetails } from "../../shared/job-details.ts";
import type { LargestValues, OutputPreview } from "../../shared/job-output.ts";
import type { JobOverview, SharedPart } from "../../shared/sharing.ts";
import type { EventPages } from "./event-pages.ts";
import type { JobHistory } from "./job-history.ts";
import type { JobOutputs } from "./job-outputs.ts";
import { redactDetails, redactPages } from "./redact.ts";

/** One job as one reader may see it. All that a share link gets passes through here. */
export class JobView {
  readonly #history: JobHistory;
  readonly #outputs: JobOutputs;
  readonly #id: string;
  readonly #shows: readonly SharedPart[];

  constructor(history: JobHistory, outputs: JobOutputs, id: string, shows: readonly SharedPart[]) {
    this.#history = history;
    this.#outputs = outputs;
    this.#id = id;
    this.#shows = shows;
  }

  overview(): JobOverview {
    return { job: this.#history.summary(this.#id), shows: this.#shows };
  }

  events(after: number): EventPages {
    const { seq, pages } = this.#history.events(this.#id, after);
    return { seq, pages: redactPages(pages, this.#shows) };
  }

  waitForEvents(after: number, signal: AbortSignal): Promise<void> {
    return this.#history.waitForEvents(this.#id, after, signal);
  }

  details(): JobDetails {
    return redactDetails(this.#history.details(this.#id), this.#shows);
  }

  logs(attemptId: string): Promise<AttemptLogs> {
    this.#require("logs");
    return this.#history.logs(this.#id, attemptId);
  }

  outputPreview(): Promise<OutputPreview> {
    this.#require("output");
    return this.#outputs.preview(this.#id);
  }

  largestValues(): Promise<LargestValues> {
    this.#require("output");
    return this.#outputs.largestValues(this.#id);
  }

  #require(part: SharedPart): void {
    if (this.#shows.includes(part)) return;
    const problem = `This link does not show the job's ${part}.`;
    throw new HowdahError("accessDenied", `${problem} Whoever shared it can switch that on.`);
  }
}
