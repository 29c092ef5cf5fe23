import { EVENT_PAGES } from "./event-pages.ts";
import { JOB_HISTORY } from "./job-history.ts";
import { STORE_TABLES } from "./store.ts";

/** Applied in order; `PRAGMA user_version` counts those done. A released one never changes. */
export const MIGRATIONS: readonly string[] = [JOB_HISTORY, STORE_TABLES, EVENT_PAGES];
