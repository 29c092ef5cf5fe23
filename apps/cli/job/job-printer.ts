import type { ConfProperty } from "../../../shared/job-details.ts";
import { formatCounters, formatDiagnostic } from "../../../shared/report/format.ts";
import type { JobReport } from "../../../shared/report/job-report.ts";
import { totalCounters } from "../../../shared/report/totals.ts";

const PROGRESS_MILLIS = 1000;

/** Tells of a running job on standard error, in the words of Hadoop's client. */
export class JobPrinter {
  readonly #asJson: boolean;
  readonly #failedAttempts = new Set<string>();
  #url: string | undefined;
  #progress = "";
  #progressAt = -Infinity;

  constructor(asJson: boolean) {
    this.#asJson = asJson;
  }

  submitted(id: string, url: string | undefined, configuration: readonly ConfProperty[]): void {
    this.#url = url;
    for (const { name, note } of configuration) if (note) log("WARN", `${name}: ${note}`);
    if (url) log("INFO", `The url to track the job: ${url}`);
    log("INFO", `Running job: ${id}`);
  }

  progress(report: JobReport): void {
    for (const { attempts } of report.tasks) {
      for (const { id, state } of attempts) {
        if (state !== "FAILED" || this.#failedAttempts.has(id)) continue;
        this.#failedAttempts.add(id);
        log("INFO", `Task Id : ${id}, Status : FAILED`);
      }
    }
    const percent = (fraction: number): number => Math.floor(fraction * 100);
    const line = ` map ${percent(report.mapProgress)}% reduce ${percent(report.reduceProgress)}%`;
    const isDue =
      performance.now() - this.#progressAt >= PROGRESS_MILLIS || report.finishTime !== undefined;
    if (line === this.#progress || !isDue) return;
    this.#progress = line;
    this.#progressAt = performance.now();
    log("INFO", line);
  }

  /** A failure's cause comes last, where the eye lands. */
  finished(report: JobReport): void {
    const { id, state, diagnostic } = report;
    const diagnostics = diagnostic ? formatDiagnostic(diagnostic) : "";
    if (state === "SUCCEEDED") {
      log("INFO", `Job ${id} completed successfully`);
      if (!this.#asJson) log("INFO", formatCounters(report));
    } else {
      log("INFO", `Job ${id} failed with state ${state} due to: ${diagnostics}`);
    }
    this.#json({ id, state, url: this.#url ?? null, diagnostics, counters: totalCounters(report) });
  }

  refused(message: string): void {
    this.#json({ id: null, state: "FAILED", url: null, diagnostics: message, counters: {} });
  }

  #json(result: object): void {
    if (this.#asJson) console.log(JSON.stringify(result, undefined, 2));
  }
}

function log(level: "INFO" | "WARN", message: string): void {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const time = local.slice(0, -1).replace("T", " ").replace(".", ",");
  console.error(`${time} ${level} mapreduce.Job: ${message}`);
}
