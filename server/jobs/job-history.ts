import type { Logger } from "pino";
import { HowdahError } from "../../shared/errors.ts";
import type { AttemptLogs, JobDetails } from "../../shared/job-details.ts";
import type { NumberedEvent } from "../../shared/job-events.ts";
import { taskOfAttempt } from "../../shared/job-ids.ts";
import type { JobListNews, JobQuery } from "../../shared/job-list.ts";
import type { JobRequest } from "../../shared/job-request.ts";
import { foldEvents, type ReportBuilder } from "../../shared/report/fold.ts";
import {
  attemptsOf,
  isFinal,
  type AttemptReport,
  type TaskReport,
  summaryOf,
  type JobReport,
  type JobSummary,
} from "../../shared/report/job-report.ts";
import { packPages, type EventPages } from "./event-pages.ts";
import type { JobListing } from "./job-query.ts";
import type { JobDocuments, JobStore } from "./job-store.ts";
import type { LiveJob } from "./live-job.ts";

const SAVE_INTERVAL = 500;
/** Under the minute after which proxies tend to cut a silent connection. */
const LONGEST_WAIT = 25_000;
/** Clients may have seen events that a crash then lost, so the last one is numbered past all. */
const CRASH_SEQ = 2 ** 48;
const CRASH_REASON =
  "Howdah stopped unexpectedly while this job was running. Unless its output folder is there, which means that it is complete, run the job again.";

/** Every job: those under way from memory, and the rest from the store. */
export class JobHistory {
  readonly #store: JobStore;
  readonly #log: Logger;
  readonly #live = new Map<string, LiveJob>();
  readonly #saver: NodeJS.Timeout;

  constructor(store: JobStore, log: Logger) {
    this.#store = store;
    this.#log = log;
    for (const { id, cluster } of store.list({ state: ["RUNNING"] }).jobs) {
      if (!cluster) this.#markCrashed(id);
    }
    this.#saver = setInterval(() => this.#saveAll(), SAVE_INTERVAL).unref();
  }

  close(): void {
    clearInterval(this.#saver);
    this.#saveAll();
  }

  begin(job: LiveJob): void {
    const { id } = job.folded.outline();
    // After a restart, a cluster's job or a queued one is told from its start again.
    this.#store.retell(id, () => job.saveTo(this.#store));
    this.#live.set(id, job);
  }

  attach(id: string, documents: JobDocuments): void {
    const job = this.#live.get(id);
    if (job) job.attach(documents);
    else this.#store.attach(id, documents);
  }

  /** If the disk fails, the job is still served from memory, and saving is tried again. */
  save(job: LiveJob): void {
    const { id, state } = job.folded.outline();
    if (!this.#live.has(id)) return;
    try {
      job.saveTo(this.#store);
      if (isFinal(state)) this.#live.delete(id);
    } catch (err) {
      this.#log.error({ err, job: id }, "A job's history could not be saved");
    }
  }

  delete(id: string): void {
    if (!isFinal(this.summary(id).state) && this.#live.has(id)) {
      throw new HowdahError("badRequest", `${id} is still running. Kill it first.`);
    }
    this.#store.delete(id);
    this.#live.delete(id);
  }

  list(query: JobQuery): JobListing {
    const { total, jobs } = this.#store.list(query);
    return { total, jobs: this.#upToDate(jobs) };
  }

  users(): string[] {
    return this.#store.users();
  }

  summary(id: string): JobSummary {
    return this.#liveSummary(id) ?? this.#store.summary(id);
  }

  async report(id: string): Promise<JobReport> {
    return (await this.#folded(id)).report();
  }

  async task(id: string, taskId: string): Promise<TaskReport | undefined> {
    return (await this.#folded(id)).task(taskId);
  }

  async attempt(id: string, attemptId: string): Promise<AttemptReport | undefined> {
    const task = await this.task(id, taskOfAttempt(attemptId));
    return task?.attempts.find((attempt) => attempt.id === attemptId);
  }

  details(id: string): JobDetails {
    return this.#store.document(id, "details") ?? { configuration: [], sources: [] };
  }

  request(id: string): JobRequest {
    const request = this.#store.document(id, "request");
    if (request) return request;
    throw new HowdahError(
      "badRequest",
      `${id} was not launched here, so there is no program to run.`,
    );
  }

  async logs(id: string, attemptId: string): Promise<AttemptLogs> {
    const name = `logs/${attemptId}` as const;
    const logs = this.#live.get(id)?.unsaved[name] ?? this.#store.document(id, name);
    if (logs) return logs;
    if (await this.attempt(id, attemptId)) return { stdout: "", stderr: "" };
    throw new HowdahError("notFound", `${id} has no attempt ${attemptId}.`);
  }

  /** The attempts that printed something. On a cluster, only asking for each one's logs tells. */
  async attemptsWithLogs(id: string): Promise<string[]> {
    if (this.summary(id).cluster) return attemptsOf(await this.report(id)).map((each) => each.id);
    const unsaved = Object.keys(this.#live.get(id)?.unsaved ?? {});
    const names = new Set([...this.#store.documentNames(id), ...unsaved]);
    return [...names].flatMap((name) => /^logs\/(.+)/.exec(name)?.[1] ?? []).sort();
  }

  events(id: string, after: number): EventPages {
    return this.#live.get(id)?.events(after) ?? this.#store.eventPages(id, after);
  }

  /** Waits a while, if the job is under way and has no event past `after` yet. */
  async waitForEvents(id: string, after: number, signal: AbortSignal): Promise<void> {
    const job = this.#live.get(id);
    if (job && job.seq <= after) await job.changes.next(LONGEST_WAIT, signal);
  }

  /** The state of the list, at once if jobs are running or it is past `version`, else later. */
  async nextListNews(version: number | undefined, signal: AbortSignal): Promise<JobListNews> {
    if (version === this.#store.version && this.#live.size === 0) {
      await this.#store.changes.next(LONGEST_WAIT, signal);
    }
    const running = [...this.#live.values()].map((job) => summaryOf(job.folded.outline()));
    return { version: this.#store.version, running };
  }

  async #folded(id: string): Promise<ReportBuilder> {
    return this.#live.get(id)?.folded ?? this.#store.folded(id);
  }

  *#upToDate(jobs: Iterable<JobSummary>): Generator<JobSummary> {
    for (const job of jobs) yield this.#liveSummary(job.id) ?? job;
  }

  #liveSummary(id: string): JobSummary | undefined {
    const job = this.#live.get(id);
    return job && summaryOf(job.folded.outline());
  }

  #saveAll(): void {
    for (const job of this.#live.values()) this.save(job);
  }

  #markCrashed(id: string): void {
    const report = foldEvents(undefined, this.#store.events(id));
    const end: NumberedEvent = {
      type: "jobFinished",
      seq: CRASH_SEQ,
      time: report.updateTime,
      state: "FAILED",
      jobCounters: {},
      diagnostic: { message: CRASH_REASON, quotesNothing: true },
    };
    this.#store.save(foldEvents(report, [end]), packPages([end]));
  }
}
