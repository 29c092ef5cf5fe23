import type { JobEvent, NumberedEvent } from "../../shared/job-events.ts";
import { ReportBuilder } from "../../shared/report/fold.ts";
import { Changes } from "./changes.ts";
import { packPages, pagesOf, type EventPages } from "./event-pages.ts";
import type { JobDocuments, JobStore } from "./job-store.ts";

/**
 * A job that is under way, in memory. Only each attempt's latest progress is kept, so its size
 * follows its attempts and not how long it runs.
 */
export class LiveJob {
  readonly changes: Changes = new Changes();
  readonly folded: ReportBuilder = new ReportBuilder();
  unsaved: JobDocuments;
  readonly #lasting: NumberedEvent[] = [];
  readonly #progress = new Map<string, NumberedEvent>();
  #seq: number;
  #savedSeq = 0;

  constructor(documents: JobDocuments, seq = 0) {
    this.#seq = seq;
    this.unsaved = documents;
  }

  get seq(): number {
    return this.#seq;
  }

  add(event: JobEvent): void {
    if (event.type === "jobFinished") {
      // An attempt that never reported its end is known by its last progress.
      for (const last of this.#progress.values()) this.#lasting.push(this.#fold(last));
      this.#progress.clear();
    }
    if (event.type === "attemptProgress") this.#progress.set(event.attemptId, this.#fold(event));
    else this.#lasting.push(this.#fold(event));
    if (event.type === "attemptFinished") this.#progress.delete(event.attemptId);
    this.changes.notify();
  }

  attach(documents: JobDocuments): void {
    Object.assign(this.unsaved, documents);
  }

  events(after: number): EventPages {
    const progress = [...this.#progress.values()].filter(({ seq }) => seq > after);
    const events = [...this.#lastingAfter(after), ...progress].sort((a, b) => a.seq - b.seq);
    return { seq: Math.max(after, this.#seq), pages: pagesOf(events) };
  }

  /** Writes what is new, if anything but progress is. */
  saveTo(store: JobStore): void {
    const events = this.#lastingAfter(this.#savedSeq);
    if (events.length === 0 && Object.keys(this.unsaved).length === 0) return;
    store.save(this.folded.outline(), packPages(events), this.unsaved);
    this.#savedSeq = this.#seq;
    this.unsaved = {};
  }

  #fold(event: JobEvent): NumberedEvent {
    const numbered = { ...event, seq: ++this.#seq };
    this.folded.add(numbered);
    return numbered;
  }

  #lastingAfter(after: number): NumberedEvent[] {
    return this.#lasting.slice(this.#lasting.findLastIndex(({ seq }) => seq <= after) + 1);
  }
}
