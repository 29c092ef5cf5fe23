import type { Diagnostic } from "../job-events.ts";
import { printable } from "../printable.ts";
import { counterTable } from "./counter-table.ts";
import type { JobReport } from "./job-report.ts";
import { counterTotals } from "./totals.ts";

/** The block that Hadoop prints when a job ends. */
export function formatCounters(report: JobReport): string {
  const groups = counterTable(counterTotals(report), report.displayNames);
  const count = groups.reduce((sum, { counters }) => sum + counters.length, 0);
  const lines = groups.flatMap((group) => [
    `\t${printable(group.displayName)}`,
    ...group.counters.map(({ displayName, total }) => `\t\t${printable(displayName)}=${total}`),
  ]);
  return [`Counters: ${count}`, ...lines].join("\n");
}

/** What `mapred job -status` prints, without the last line end. `url` is the job's page. */
export function formatJobStatus(report: JobReport, url: string): string {
  const reason = report.state === "FAILED" ? report.diagnostic?.message : undefined;
  return [
    "",
    `Job: ${report.id}`,
    `Job File: ${url.replace("/jobhistory/job/", "/jobhistory/downloadconf/")}`,
    `Job Tracking URL : ${url}`,
    `Uber job : ${report.uberized}`,
    `Number of maps: ${report.maps}`,
    `Number of reduces: ${report.reduces}`,
    `map() completion: ${formatFraction(report.mapProgress)}`,
    `reduce() completion: ${formatFraction(report.reduceProgress)}`,
    `Job state: ${report.state === "NEW" ? "PREP" : report.state}`,
    "retired: false",
    `reason for failure: ${printable(reason ?? " ")}`,
    formatCounters(report),
  ].join("\n");
}

/** The cause, then where it arose in the code, then in the data. */
export function formatDiagnostic({ message, source, trace, record, key }: Diagnostic): string {
  const parts = [
    message,
    source && `at ${source.file}:${source.line}\n${source.frame}`,
    trace?.trimEnd(),
    record && `Record at offset ${record.offset} of ${record.file}:\n  ${record.text}`,
    key !== undefined && `Key: ${key}`,
  ];
  return printable(parts.filter(Boolean).join("\n\n"));
}

/** Like a Java float: "1.0", "0.6666667". */
function formatFraction(fraction: number): string {
  return Number.isInteger(fraction) ? fraction.toFixed(1) : String(+fraction.toFixed(7));
}
