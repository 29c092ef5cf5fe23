import type { TaskType } from "../../../shared/job-ids.ts";
import { printable } from "../../../shared/printable.ts";
import { counterTable } from "../../../shared/report/counter-table.ts";
import { attemptsOf, isFinal, type JobReport } from "../../../shared/report/job-report.ts";
import { counterTotals } from "../../../shared/report/totals.ts";
import type { JobResult } from "../../client/index.ts";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const KINDS: readonly (readonly [TaskType, string])[] = [
  ["MAP", "Map"],
  ["REDUCE", "Reduce"],
];

/** The sections of `mapred job -history`: details, counters, task summary, and attempts. */
export function formatHistory(report: JobResult, listsAll: boolean): string {
  const { id, submitTime, startTime, finishTime, state } = report;
  const rule = "=".repeat(37);
  return printable(
    [
      `\nHadoop job: ${id}\n${rule}`,
      `User: ${report.user}`,
      `JobName: ${report.name}`,
      `JobConf: ${report.url.replace("/jobhistory/job/", "/jobhistory/downloadconf/")}`,
      `Submitted At: ${formatTime(submitTime)}`,
      `Launched At: ${formatTime(startTime, submitTime)}`,
      `Finished At: ${formatTime(finishTime, startTime)}`,
      `Status: ${isFinal(state) ? state : "Incomplete"}`,
      ...counterLines(report),
      rule,
      ...summaryLines(report),
      ...KINDS.flatMap(([type]) => attemptLines(report, type, listsAll)),
    ].join("\n"),
  );
}

function counterLines(report: JobReport): string[] {
  const row = (...cells: string[]): string =>
    cells.map((cell, index) => `|${cell.padEnd(index < 2 ? 30 : 10)}`).join("");
  return [
    "Counters: \n",
    `${row("Group Name", "Counter name", "Map Value", "Reduce Value", "Total Value")}|`,
    "-".repeat(87),
    ...counterTable(counterTotals(report), report.displayNames).flatMap((group) =>
      group.counters.map(({ displayName, map = 0, reduce = 0, total }) =>
        row(
          group.displayName,
          displayName,
          ...[map, reduce, total].map((value) => value.toLocaleString("en-US")),
        ),
      ),
    ),
    "",
  ];
}

function summaryLines(report: JobReport): string[] {
  const rule = "=".repeat(28);
  const rows = KINDS.map(([type, label]) => {
    const attempts = attemptsOf(report, type);
    const count = (state: string): number => attempts.filter((each) => each.state === state).length;
    const start = attempts.at(0)?.startTime;
    const finish = attempts.reduce((latest, { updateTime }) => Math.max(latest, updateTime), 0);
    const times = [formatTime(start), formatTime(finish, start)];
    return [
      label,
      attempts.length,
      `${count("SUCCEEDED")}\t`,
      count("FAILED"),
      count("KILLED"),
      ...times,
    ].join("\t");
  });
  return [
    "\nTask Summary",
    rule,
    "Kind\tTotal\tSuccessful\tFailed\tKilled\tStartTime\tFinishTime\n",
    ...rows,
    rule,
  ];
}

function attemptLines(report: JobReport, type: TaskType, listsAll: boolean): string[] {
  const listed = attemptsOf(report, type).filter(
    ({ state }) => listsAll || state === "FAILED" || state === "KILLED",
  );
  if (listed.length === 0) return [];
  return [
    `\n${type} task list for ${report.id}`,
    "TaskId\t\tStartTime\tFinishTime\tHostName\tState\tError",
    "=".repeat(52),
    ...listed.map(({ id, startTime, updateTime, node, state, diagnostic }) => {
      const finish = state === "RUNNING" ? "" : formatTime(updateTime, startTime);
      return [
        id,
        formatTime(startTime),
        finish,
        node,
        state,
        diagnostic?.message.split("\n")[0] ?? "",
      ].join("\t");
    }),
  ];
}

/** Like "3-Mar-2025 09:05:07 (1mins, 4sec)". */
function formatTime(time: number | undefined, since?: number): string {
  if (!time) return "";
  const date = new Date(time);
  const text = `${date.getDate()}-${MONTHS[date.getMonth()]}-${date.getFullYear()} ${date.toTimeString().slice(0, 8)}`;
  if (!since) return text;
  const seconds = Math.floor((time - since) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${text} (${hours ? `${hours}hrs, ` : ""}${minutes ? `${minutes}mins, ` : ""}${seconds % 60}sec)`;
}
