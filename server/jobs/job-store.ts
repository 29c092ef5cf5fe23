import { LRUCache } from "lru-cache";
import { HowdahError } from "../../shared/errors.ts";
import type { FileStatus } from "../../shared/file-status.ts";
import type { AttemptLogs, JobDetails } from "../../shared/job-details.ts";
import type { JobEvent, NumberedEvent } from "../../shared/job-events.ts";
import type { JobList, JobQuery } from "../../shared/job-list.ts";
import type { JobRequest } from "../../shared/job-request.ts";
import { foldEvents } from "../../shared/report/fold.ts";
import { summaryOf, type JobReport, type JobSummary } from "../../shared/report/job-report.ts";
import type { Database } from "../db/database.ts";
import { Changes } from "./changes.ts";
import { queryJobs, searchTextOf } from "./job-query.ts";
import { maskSecrets } from "./mask-secrets.ts";

/** Enough to tell a file from any other that is later put at its path. */
export type FileVersion = Pick<FileStatus, "path" | "fileId" | "length" | "modificationTime">;

/** What is kept of a job beside its events. */
export interface JobDocuments {
  details?: JobDetails;
  /** Kept to run the job again. Its secrets are not masked, so it is never served. */
  request?: JobRequest;
  outputFiles?: readonly FileVersion[];
  /** How a cluster's job came here. One that is only listed has no tasks or counters yet. */
  origin?: "listed" | "opened" | "launched";
  [attemptId: `logs/${string}`]: AttemptLogs | undefined;
}

/** The history on disk. */
export class JobStore {
  readonly changes: Changes = new Changes();
  readonly #database: Database;
  /** JobHistory's clients ask for a job's tasks one at a time. */
  readonly #reports = new LRUCache<string, JobReport>({
    max: 16,
    maxSize: 50_000,
    sizeCalculation: ({ tasks }) => tasks.length + 1,
  });
  #version: number = Date.now();

  constructor(database: Database) {
    this.#database = database;
  }

  /** Changes when a job is added or removed, or changes state. */
  get version(): number {
    return this.#version;
  }

  /** Adds to a job, new or known, in one synced write. `report` has the events folded in. */
  save(report: JobReport, events: readonly NumberedEvent[], documents: JobDocuments = {}): void {
    const { id } = report;
    const stateBefore = this.find(id)?.state;
    const { details } = documents;
    const masked = details && { ...details, configuration: maskSecrets(details.configuration) };
    this.#database.transaction(() => {
      this.#database.run(
        `INSERT INTO jobs (id, summary, search_text) VALUES (?, ?, ?)
         ON CONFLICT (id) DO UPDATE
         SET summary = excluded.summary, search_text = excluded.search_text`,
        id,
        JSON.stringify(summaryOf(report)),
        searchTextOf(report),
      );
      for (const event of events) {
        const sql = "INSERT INTO job_events VALUES (?, ?, ?)";
        this.#database.run(sql, id, event.seq, JSON.stringify(event));
      }
      for (const [name, document] of Object.entries({ ...documents, details: masked })) {
        const sql = "INSERT OR REPLACE INTO job_documents VALUES (?, ?, ?)";
        if (document) this.#database.run(sql, id, name, JSON.stringify(document));
      }
    });
    this.#reports.delete(id);
    if (report.state !== stateBefore) this.#announce();
  }

  /** Stores a job that ran elsewhere, in place of an earlier import of it that knew no more. */
  import(events: readonly JobEvent[], details: JobDetails): JobSummary {
    const report = foldEvents(undefined, events);
    const known = this.find(report.id);
    if (known && fullness(known) > fullness(report)) return known;
    const keepsDetails = known && details.configuration.length === 0;
    this.replace([{ events, documents: keepsDetails ? {} : { details } }]);
    return summaryOf(report);
  }

  /** Puts jobs in place of all that was known of them, in one synced write. Their links stay. */
  replace(jobs: readonly { events: readonly JobEvent[]; documents: JobDocuments }[]): void {
    this.#database.transaction(() => {
      for (const { events, documents } of jobs) {
        const numbered = events.map((event, index) => ({ ...event, seq: index + 1 }));
        const report = foldEvents(undefined, numbered);
        this.retell(report.id, () => this.save(report, numbered, documents));
      }
    });
    this.#announce();
  }

  /** Swaps a job's events for those that `save` stores. Its row stays, and so do its share links. */
  retell(id: string, save: () => void): void {
    this.#database.transaction(() => {
      this.#database.run("DELETE FROM job_events WHERE job_id = ?", id);
      save();
    });
  }

  /** A cluster's finished jobs that were neither launched nor shared from here. */
  mirroredIds(cluster: string): string[] {
    const sql = `SELECT id FROM jobs
      WHERE summary ->> 'cluster' = ? AND finish_time IS NOT NULL
        AND id NOT IN (SELECT job_id FROM share_links)
        AND id NOT IN (SELECT job_id FROM job_documents WHERE name = 'origin' AND document = '"launched"')`;
    return this.#database.all<{ id: string }>(sql, cluster).map(({ id }) => id);
  }

  delete(id: string): void {
    this.#database.run("DELETE FROM jobs WHERE id = ?", id);
    this.#reports.delete(id);
    this.#announce();
  }

  deleteAll(ids: readonly string[]): void {
    this.#database.transaction(() => ids.forEach((id) => this.delete(id)));
  }

  list(query: JobQuery): JobList {
    return queryJobs(this.#database, query);
  }

  users(): string[] {
    const sql = "SELECT DISTINCT user FROM jobs ORDER BY user";
    return this.#database.all<{ user: string }>(sql).map(({ user }) => user);
  }

  summary(id: string): JobSummary {
    const summary = this.find(id);
    if (!summary) throw new HowdahError("notFound", `job, ${id}, is not found`);
    return summary;
  }

  events(id: string, after: number): NumberedEvent[] {
    this.summary(id);
    const sql = "SELECT event FROM job_events WHERE job_id = ? AND seq > ? ORDER BY seq";
    const rows = this.#database.all<{ event: string }>(sql, id, after);
    return rows.map(({ event }) => JSON.parse(event) as NumberedEvent);
  }

  report(id: string): JobReport {
    const report = this.#reports.get(id) ?? foldEvents(undefined, this.events(id, 0));
    this.#reports.set(id, report);
    return report;
  }

  document<Name extends keyof JobDocuments>(id: string, name: Name): JobDocuments[Name] {
    this.summary(id);
    const sql = "SELECT document FROM job_documents WHERE job_id = ? AND name = ?";
    const row = this.#database.get<{ document: string }>(sql, id, name);
    return row && JSON.parse(row.document);
  }

  find(id: string): JobSummary | undefined {
    const row = this.#database.get<{ summary: string }>(
      "SELECT summary FROM jobs WHERE id = ?",
      id,
    );
    return row && (JSON.parse(row.summary) as JobSummary);
  }

  #announce(): void {
    this.#version += 1;
    this.changes.notify();
  }
}

/** A job that ran here is better known than its `.jhist` file, and that than its console output. */
function fullness({ importedFrom }: JobSummary): number {
  return ["console", "jhist", undefined].indexOf(importedFrom);
}
