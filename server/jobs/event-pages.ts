import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { JobEvent, NumberedEvent } from "../../shared/job-events.ts";
import { ReportBuilder } from "../../shared/report/fold.ts";
import type { JobOutline } from "../../shared/report/job-report.ts";
import { paced } from "./paced.ts";

// A large job has 100 MB of events. They are stored and sent in pages: runs of them as JSON, with
// commas between. A page is little work, deflates to a fifth, and can be sent without being parsed.

const PAGE_LENGTH = 128 * 1024;

/** A job's events as they were at one moment. Each page is made when it is asked for. */
export interface EventPages {
  /** The number to ask for the events after, next time. */
  readonly seq: number;
  readonly pages: Iterable<string>;
}

export interface StoredPage {
  /** Of its last event. */
  readonly seq: number;
  /** Deflated, or as text in a data folder of format 2. */
  readonly page: Buffer | string;
}

/** A whole job, ready to be stored. */
export interface PackedJob {
  readonly outline: JobOutline;
  readonly pages: readonly StoredPage[];
}

export function* pagesOf(events: Iterable<NumberedEvent>): Generator<string> {
  for (const { page } of cutIntoPages(events)) yield page;
}

export function eventsOn(page: string): NumberedEvent[] {
  return JSON.parse(`[${page}]`);
}

export function* packPages(events: Iterable<NumberedEvent>): Generator<StoredPage> {
  for (const { seq, page } of cutIntoPages(events)) {
    yield { seq, page: deflateRawSync(page, { level: 1 }) };
  }
}

/** The first of `stored` may begin with events that are not past `after`. */
export function* unpackPages(stored: readonly StoredPage[], after: number): Generator<string> {
  for (const [index, { page }] of stored.entries()) {
    const text = typeof page === "string" ? page : inflateRawSync(page).toString();
    if (index > 0 || after === 0) yield text;
    else yield* pagesOf(eventsOn(text).filter(({ seq }) => seq > after));
  }
}

/** Numbers the events from 1. */
export async function packJob(events: Iterable<JobEvent>): Promise<PackedJob> {
  const builder = new ReportBuilder();
  function* numbered(): Generator<NumberedEvent> {
    let seq = 0;
    for (const event of events) {
      builder.add(event);
      yield { ...event, seq: ++seq };
    }
  }
  const pages: StoredPage[] = [];
  for await (const page of paced(packPages(numbered()))) pages.push(page);
  return { outline: builder.outline(), pages };
}

function* cutIntoPages(events: Iterable<NumberedEvent>): Generator<{ seq: number; page: string }> {
  let [seq, page] = [0, ""];
  for (const event of events) {
    if (page.length >= PAGE_LENGTH) {
      yield { seq, page };
      page = "";
    }
    page += (page && ",") + JSON.stringify(event);
    seq = event.seq;
  }
  if (page) yield { seq, page };
}
