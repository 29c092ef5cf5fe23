import type { AttemptLogs } from "../../shared/job-details.ts";
import type { JobEvent, NumberedEvent } from "../../shared/job-events.ts";
import { foldEvents } from "../../shared/report/fold.ts";
import { isFinal, type JobReport } from "../../shared/report/job-report.ts";
import { Changes } from "./changes.ts";
import type { JobDocuments, JobStore } from "./job-store.ts";

/**
 * A job that is under way, in memory. Only each attempt's latest progress is kept, so its size
 * follows its attempts and not how long it runs.
 */
export class LiveJob {
  readonly changes: Changes = new Changes();
  readonly #lasting: NumberedEvent[] = [];
  readonly #progress = new Map<string, NumberedEvent>();
  #seq: number;
  #savedSeq = 0;
  #unsaved: JobDocuments;
  #report?: JobReport;

  constructor(documents: JobDocuments, seq = 0) {
    this.#seq = seq;
    this.#unsaved = documents;
  }

  add(event: JobEvent): void {
    this.#seq += 1;
    const numbered = { ...event, seq: this.#seq };
    if (event.type === "attemptProgress") this.#progress.set(event.attemptId, numbered);
    else this.#lasting.push(numbered);
    if (event.type === "attemptFinished") this.#progress.delete(event.attemptId);
    this.changes.notify();
  }

  attach(documents: JobDocuments): void {
    Object.assign(this.#unsaved, documents);
  }

  unsavedLogs(attemptId: string): AttemptLogs | undefined {
    return this.#unsaved[`logs/${attemptId}`];
  }

  events(after: number): NumberedEvent[] {
    const progress = [...this.#progress.values()].filter(({ seq }) => seq > after);
    return [...this.#lastingAfter(after), ...progress].sort((a, b) => a.seq - b.seq);
  }

  report(): JobReport {
    if (this.#report?.seq !== this.#seq) {
      this.#report = foldEvents(this.#report, this.events(this.#report?.seq ?? 0));
    }
    return this.#report;
  }

  /** Writes what is new, if anything but progress is. */
  saveTo(store: JobStore): void {
    const events = this.#lastingAfter(this.#savedSeq);
    if (events.length === 0 && Object.keys(this.#unsaved).length === 0) return;
    const report = this.report();
    // An attempt that never reported its end is known by its last progress.
    if (isFinal(report.state)) events.push(...this.#progress.values());
    store.save(report, events, this.#unsaved);
    this.#savedSeq = this.#seq;
    this.#unsaved = {};
  }

  #lastingAfter(after: number): NumberedEvent[] {
    return this.#lasting.slice(this.#lasting.findLastIndex(({ seq }) => seq <= after) + 1);
  }
}
