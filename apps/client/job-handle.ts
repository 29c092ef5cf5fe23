import type { Counters } from "../../shared/counters.ts";
import type { AttemptLogs, JobDetails } from "../../shared/job-details.ts";
import type { JobEvent } from "../../shared/job-events.ts";
import { foldEvents } from "../../shared/report/fold.ts";
import { isFinal, type JobReport } from "../../shared/report/job-report.ts";
import { totalCounters } from "../../shared/report/totals.ts";
import { requestJson } from "./api.ts";
import type { Connection } from "./connection.ts";

/** So that a job of many quick tasks is followed in batches. */
const POLL_GAP_MILLIS = 100;
const QUICK_POLLS = 20;

export interface JobResult extends JobReport {
  /** The job's page. */
  readonly url: string;
  /** Totals, by group and then name. */
  readonly counters: Counters;
}

/** A job on the server, running or not. */
export class JobHandle {
  readonly id: string;
  readonly url: string;
  readonly #connection: Connection;
  readonly #path: string;

  constructor(connection: Connection, id: string) {
    this.id = id;
    this.url = `${connection.url}/jobhistory/job/${encodeURIComponent(id)}`;
    this.#connection = connection;
    this.#path = `/api/jobs/${encodeURIComponent(id)}`;
  }

  /** The report as it stands now. */
  async report(): Promise<JobResult> {
    return this.#resultOf(await this.#update(undefined));
  }

  /** The report once the job has ended, in whatever state. */
  async wait(onProgress?: (report: JobReport) => void): Promise<JobResult> {
    let report: JobReport | undefined;
    for (let polls = 0; !report || !isFinal(report.state); polls++) {
      if (polls > QUICK_POLLS) await new Promise((resolve) => setTimeout(resolve, POLL_GAP_MILLIS));
      report = await this.#update(report);
      onProgress?.(report);
    }
    return this.#resultOf(report);
  }

  /** Resolves when the job has ended. */
  kill(): Promise<void> {
    return requestJson(this.#connection, `${this.#path}/kill`, { method: "POST" });
  }

  /** Its effective configuration and its source files. */
  details(): Promise<JobDetails> {
    return requestJson(this.#connection, `${this.#path}/details`);
  }

  logs(attemptId: string): Promise<AttemptLogs> {
    return requestJson(
      this.#connection,
      `${this.#path}/attempts/${encodeURIComponent(attemptId)}/logs`,
    );
  }

  async #update(report: JobReport | undefined): Promise<JobReport> {
    const query = report ? `?after=${report.seq}&wait=true` : "";
    const { events } = await requestJson<{ events: JobEvent[] }>(
      this.#connection,
      `${this.#path}/events${query}`,
    );
    return foldEvents(report, events);
  }

  #resultOf(report: JobReport): JobResult {
    return { ...report, url: this.url, counters: totalCounters(report) };
  }
}
