import { HowdahError } from "../../shared/errors.ts";
import type { JobQuery, JobSortKey } from "../../shared/job-list.ts";
import type { JobOutline, JobSummary } from "../../shared/report/job-report.ts";
import type { Database, SqlValue } from "../db/database.ts";

const CONDITIONS = {
  user: "user = ?",
  queue: "queue = ?",
  output: "output = ?",
  from: "submit_time >= ?",
  to: "submit_time <= ?",
  startedTimeBegin: "ifnull(start_time, 0) >= ?",
  startedTimeEnd: "start_time <= ?",
  finishedTimeBegin: "ifnull(finish_time, 0) >= ?",
  finishedTimeEnd: "finish_time <= ?",
} satisfies Partial<Record<keyof JobQuery, string>>;

const SORT_COLUMNS: Record<JobSortKey, string> = {
  submitted: "submit_time",
  name: "name COLLATE NOCASE",
  user: "user",
  state: "state",
  duration: "finish_time - submit_time",
};

const MAX_WORDS = 100;
const ROWS_AT_ONCE = 500;

/** A JobList whose jobs are read as they are asked for. */
export interface JobListing {
  readonly total: number;
  readonly jobs: Iterable<JobSummary>;
}

/** SQLite folds the case of ASCII alone, so the text to search is folded here. */
export function searchTextOf({ id, name, user, inputs, output = "" }: JobOutline): string {
  return foldCase([id, name, user, output, ...inputs.slice(0, 20)].join("\n"));
}

export function queryJobs(database: Database, query: JobQuery): JobListing {
  const conditions = ["TRUE"];
  const values: SqlValue[] = [];
  const require = (condition: string, ...bound: SqlValue[]): void => {
    conditions.push(condition);
    values.push(...bound);
  };
  for (const [field, condition] of Object.entries(CONDITIONS)) {
    const value = query[field as keyof typeof CONDITIONS];
    if (value !== undefined) require(condition, value);
  }
  if (query.state) {
    require("state IN (SELECT value FROM json_each(?))", JSON.stringify(query.state));
  }
  const words = foldCase(query.search ?? "").match(/\S+/g) ?? [];
  if (words.length > MAX_WORDS) {
    throw new HowdahError("badRequest", `A search may have ${MAX_WORDS} words. Leave some out.`);
  }
  for (const word of words) require("instr(search_text, ?) > 0", word);

  const matching = `FROM jobs WHERE ${conditions.join(" AND ")}`;
  const direction = query.order === "asc" ? "ASC" : "DESC";
  const order = `${SORT_COLUMNS[query.sort ?? "submitted"]} ${direction}, rowid ${direction}`;
  const { limit = Infinity, offset = 0 } = query;
  const { list } = database.get<{ list: string }>(
    `SELECT json_group_array(rowid) AS list
     FROM (SELECT rowid ${matching} ORDER BY ${order} LIMIT ? OFFSET ?)`,
    ...values,
    query.limit ?? -1,
    offset,
  )!;
  const rowIds = JSON.parse(list) as number[];
  const { total } =
    offset === 0 && rowIds.length < limit
      ? { total: rowIds.length }
      : database.get<{ total: number }>(`SELECT count(*) AS total ${matching}`, ...values)!;
  return { total, jobs: summariesAt(database, rowIds) };
}

function* summariesAt(database: Database, rowIds: readonly number[]): Generator<JobSummary> {
  const sql = `SELECT '[' || ifnull(group_concat(summary), '') || ']' AS list
    FROM json_each(?) CROSS JOIN jobs ON jobs.rowid = value`;
  for (let at = 0; at < rowIds.length; at += ROWS_AT_ONCE) {
    const some = JSON.stringify(rowIds.slice(at, at + ROWS_AT_ONCE));
    yield* JSON.parse(database.get<{ list: string }>(sql, some)!.list) as JobSummary[];
  }
}

function foldCase(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
