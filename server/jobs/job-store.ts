import { LRUCache } from "lru-cache";
import { HowdahError } from "../../shared/errors.ts";
import type { FileStatus } from "../../shared/file-status.ts";
import type { AttemptLogs, JobDetails } from "../../shared/job-details.ts";
import type { JobEvent, NumberedEvent } from "../../shared/job-events.ts";
import type { JobQuery } from "../../shared/job-list.ts";
import type { JobRequest } from "../../shared/job-request.ts";
import { ReportBuilder } from "../../shared/report/fold.ts";
import { summaryOf, type JobOutline, type JobSummary } from "../../shared/report/job-report.ts";
import type { Database } from "../db/database.ts";
import { Changes } from "./changes.ts";
import {
  eventsOn,
  packJob,
  unpackPages,
  type EventPages,
  type PackedJob,
  type StoredPage,
} from "./event-pages.ts";
import { queryJobs, searchTextOf, type JobListing } from "./job-query.ts";
import { maskSecrets } from "./mask-secrets.ts";
import { paced } from "./paced.ts";

const FOLDED_TASKS = 50_000;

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
  readonly #folded = new LRUCache<string, Promise<ReportBuilder>>({
    max: 16,
    maxSize: FOLDED_TASKS,
    ttl: 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  #version: number = Date.now();

  constructor(database: Database) {
    this.#database = database;
  }

  /** Changes when a job is added or removed, or changes state. */
  get version(): number {
    return this.#version;
  }

  /** Adds to a job, new or known, in one synced write. `job` has the pages' events folded in. */
  save(job: JobOutline, pages: Iterable<StoredPage>, documents: JobDocuments = {}): void {
    const stateBefore = this.find(job.id)?.state;
    this.#database.transaction(() => {
      this.#database.run(
        `INSERT INTO jobs (id, summary, search_text) VALUES (?, ?, ?)
         ON CONFLICT (id) DO UPDATE
         SET summary = excluded.summary, search_text = excluded.search_text`,
        job.id,
        JSON.stringify(summaryOf(job)),
        searchTextOf(job),
      );
      for (const { seq, page } of pages) {
        this.#database.run("INSERT INTO job_events VALUES (?, ?, ?)", job.id, seq, page);
      }
      this.attach(job.id, documents);
    });
    this.#folded.delete(job.id);
    if (job.state !== stateBefore) this.#announce();
  }

  attach(id: string, { details, ...others }: JobDocuments): void {
    const masked = details && { ...details, configuration: maskSecrets(details.configuration) };
    for (const [name, document] of Object.entries({ ...others, details: masked })) {
      const sql = "INSERT OR REPLACE INTO job_documents SELECT id, ?, ? FROM jobs WHERE id = ?";
      if (document) this.#database.run(sql, name, JSON.stringify(document), id);
    }
  }

  /** Stores a job that ran elsewhere, in place of an earlier import of it that knew no more. */
  async import(events: Iterable<JobEvent>, details: JobDetails): Promise<JobSummary> {
    const packed = await packJob(events);
    const known = this.find(packed.outline.id);
    if (known && fullness(known) > fullness(packed.outline)) return known;
    this.replace([{ ...packed, documents: { details } }]);
    return summaryOf(packed.outline);
  }

  /** Puts jobs in place of all that was known of them, in one synced write. Their links stay. */
  replace(jobs: readonly (PackedJob & { documents: JobDocuments })[]): void {
    this.#database.transaction(() => {
      for (const { outline, pages, documents } of jobs) {
        this.retell(outline.id, () => this.save(outline, pages, documents));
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
        AND NOT EXISTS (SELECT 1 FROM job_documents
          WHERE job_id = id AND name = 'origin' AND document = '"launched"')`;
    return this.#database.all<{ id: string }>(sql, cluster).map(({ id }) => id);
  }

  delete(id: string): void {
    this.#database.run("DELETE FROM jobs WHERE id = ?", id);
    this.#folded.delete(id);
    this.#announce();
  }

  deleteAll(ids: readonly string[]): void {
    this.#database.transaction(() => ids.forEach((id) => this.delete(id)));
  }

  list(query: JobQuery): JobListing {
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

  eventPages(id: string, after: number): EventPages {
    this.summary(id);
    const sql = "SELECT seq, page FROM job_events WHERE job_id = ? AND seq > ? ORDER BY seq";
    const stored = this.#database.all<StoredPage>(sql, id, after);
    return { seq: stored.at(-1)?.seq ?? after, pages: unpackPages(stored, after) };
  }

  *events(id: string): Generator<NumberedEvent> {
    for (const page of this.eventPages(id, 0).pages) yield* eventsOn(page);
  }

  folded(id: string): Promise<ReportBuilder> {
    const { maps, reduces } = this.summary(id);
    const folded = this.#folded.get(id) ?? fold(this.eventPages(id, 0));
    this.#folded.set(id, folded, { size: Math.min(Math.max(1, maps + reduces), FOLDED_TASKS) });
    return folded;
  }

  documentNames(id: string): string[] {
    const sql = "SELECT name FROM job_documents WHERE job_id = ?";
    return this.#database.all<{ name: string }>(sql, id).map(({ name }) => name);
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

async function fold({ pages }: EventPages): Promise<ReportBuilder> {
  const builder = new ReportBuilder();
  for await (const page of paced(pages)) for (const event of eventsOn(page)) builder.add(event);
  return builder;
}

/** A job that ran here is better known than its `.jhist` file, and that than its console output. */
function fullness({ importedFrom }: JobSummary): number {
  return ["console", "jhist", undefined].indexOf(importedFrom);
}
