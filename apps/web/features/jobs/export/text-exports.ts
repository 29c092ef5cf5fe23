import { stringify } from "csv-stringify/browser/esm/sync";
import type { JobDetails } from "../../../../../shared/job-details.ts";
import { counterTable } from "../../../../../shared/report/counter-table.ts";
import { summaryOf, type JobReport } from "../../../../../shared/report/job-report.ts";
import { counterTotals } from "../../../../../shared/report/totals.ts";

/** A counter on each row. Excel needs the byte order mark, and must not take a name for a formula. */
export function countersCsv(report: JobReport): string {
  const rows = counterTable(counterTotals(report), report.displayNames).flatMap((group) =>
    group.counters.map(({ name, displayName, map, reduce, total }) => [
      group.name,
      group.displayName.trim(),
      name,
      displayName.trim(),
      map,
      reduce,
      total,
    ]),
  );
  const header = ["group", "group name", "counter", "counter name", "map", "reduce", "total"];
  return stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
  });
}

export function reportJson(report: JobReport, { configuration }: JobDetails): string {
  const { inputs, diagnostic, tasks } = report;
  const { total, map, reduce } = counterTotals(report);
  const counters = { counters: total, mapCounters: map, reduceCounters: reduce };
  const whole = { ...summaryOf(report), inputs, diagnostic, ...counters, tasks, configuration };
  return `${JSON.stringify(whole, null, 2)}\n`;
}
