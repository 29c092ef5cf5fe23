import type { JobList, JobQuery, JobSortKey } from "../../shared/job-list.ts";
import type { JobReport, JobSummary } from "../../shared/report/job-report.ts";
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

/** SQLite folds the case of ASCII alone, so the text to search is folded here. */
export function searchTextOf({ id, name, user, inputs, output = "" }: JobReport): string {
  return foldCase([id, name, user, output, ...inputs.slice(0, 20)].join("\n"));
}

export function queryJobs(database: Database, query: JobQuery): JobList {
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
  const words = foldCase(query.search ?? "").match(/\S+/g);
  if (words) {
    const lacksWord = "SELECT 1 FROM json_each(?) WHERE instr(search_text, value) = 0";
    require(`NOT EXISTS (${lacksWord})`, JSON.stringify(words));
  }

  const matching = `FROM jobs WHERE ${conditions.join(" AND ")}`;
  const direction = query.order === "asc" ? "ASC" : "DESC";
  const order = `${SORT_COLUMNS[query.sort ?? "submitted"]} ${direction}, rowid ${direction}`;
  const rows = database.all<{ summary: string }>(
    `SELECT summary ${matching} ORDER BY ${order} LIMIT ? OFFSET ?`,
    ...values,
    query.limit ?? -1,
    query.offset ?? 0,
  );
  const { total } = database.get<JobList>(`SELECT count(*) AS total ${matching}`, ...values)!;
  return { total, jobs: rows.map(({ summary }) => JSON.parse(summary) as JobSummary) };
}

function foldCase(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
