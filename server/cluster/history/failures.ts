import type { AttemptLogs } from "../../../shared/job-details.ts";
import type { AttemptStarted, Diagnostic, JobEvent } from "../../../shared/job-events.ts";
import type { Connection } from "../connection.ts";
import { readContainerLogs } from "./container-logs.ts";
import { explainFailure, withoutFailureLine, type Diagnose } from "./piped-failure.ts";

/** The rest are fetched when someone asks for them. */
const MAX_KEPT_LOGS = 40;

export interface FailureOptions {
  readonly user?: string;
  readonly diagnose?: Diagnose;
  readonly keepLogs: (attemptId: string, logs: AttemptLogs) => void;
}

/** Keeps the logs of one job's failed attempts, and puts what they tell into its events. */
export class Failures {
  readonly #connection: Connection;
  readonly #options: FailureOptions;
  readonly #starts = new Map<string, AttemptStarted>();
  readonly #errors = new Map<string, string>();
  readonly #lastOfTask = new Map<string, Diagnostic>();
  #cause: Diagnostic | undefined;

  constructor(connection: Connection, options: FailureOptions) {
    this.#connection = connection;
    this.#options = options;
  }

  async explain(event: JobEvent): Promise<JobEvent> {
    if (event.type === "attemptStarted") this.#starts.set(event.attemptId, event);
    if (event.type === "taskFinished" && event.state === "FAILED") {
      this.#cause ??= this.#lastOfTask.get(event.taskId);
    }
    // Hadoop's own says only how many tasks failed.
    if (event.type === "jobFinished" && event.state === "FAILED") {
      return { ...event, diagnostic: this.#cause ?? event.diagnostic };
    }
    if (event.type !== "attemptFinished" || event.state !== "FAILED" || !event.diagnostic) {
      return event;
    }
    const stderr = await this.#errorsOf(event.attemptId);
    const diagnostic = explainFailure(event.diagnostic, stderr, this.#options.diagnose);
    this.#lastOfTask.set(event.taskId, diagnostic);
    return { ...event, diagnostic };
  }

  async #errorsOf(attemptId: string): Promise<string> {
    const start = this.#starts.get(attemptId);
    if (start && !this.#errors.has(attemptId) && this.#errors.size < MAX_KEPT_LOGS) {
      const { user, keepLogs } = this.#options;
      const logs = await readContainerLogs(this.#connection, start, user).catch(() => undefined);
      this.#errors.set(attemptId, logs?.stderr ?? "");
      if (logs) keepLogs(attemptId, withoutFailureLine(logs));
    }
    return this.#errors.get(attemptId) ?? "";
  }
}
