import { buffer } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import type { JobEvent, JobFinished, JobSubmitted } from "../../../shared/job-events.ts";
import { baseName, joinPath } from "../../../shared/paths.ts";
import { javaDiagnostic } from "../../jobs/import/java-diagnostic.ts";
import type { Connection } from "../connection.ts";
import { DEFAULT_STAGING, STAGING_PROPERTY } from "../launch/staging.ts";
import type { Application } from "../rest/resource-manager.ts";
import { JobApi } from "./job-api.ts";
import { readFinishedJob } from "./read-events.ts";

/** JobHistory finds a job's file by the time that its folder changed, so may be seconds behind. */
const HISTORY_WAIT_MILLIS = 15_000;

/** The rest of a job that YARN has done with, ending in `jobFinished`, from the best source at hand. */
export async function readEnding(
  connection: Connection,
  { jobId, user: owner }: JobSubmitted,
  app: Application | undefined,
  user: string | undefined,
  signal: AbortSignal,
): Promise<JobEvent[]> {
  // A master that YARN killed, or that never started, leaves no history.
  const hasHistory = !app || !["KILLED", "FAILED"].includes(app.state);
  const deadline = Date.now() + (hasHistory ? HISTORY_WAIT_MILLIS : 0);
  const api = new JobApi(connection, jobId, "history", user);
  for (;;) {
    const events = await api
      .job()
      .then((job) => readFinishedJob(api, job))
      .catch(() => readHistoryFile(connection, jobId, owner, user))
      .catch(() => undefined);
    if (events) return events;
    if (Date.now() >= deadline) return [endingOf(app)];
    await delay(1000, undefined, { signal });
  }
}

/** Where the application master leaves it, which is where it stays if JobHistory is not running. */
async function readHistoryFile(
  connection: Connection,
  jobId: string,
  owner: string,
  user: string | undefined,
): Promise<JobEvent[] | undefined> {
  const [site, fs] = [await connection.site(), connection.fileSystem(user)];
  const root =
    site.get("mapreduce.jobhistory.intermediate-done-dir") ??
    `${site.get(STAGING_PROPERTY) ?? DEFAULT_STAGING}/history/done_intermediate`;
  const file = (await fs.list(joinPath(await connection.requirePath(root), owner))).find(
    ({ path }) => baseName(path).startsWith(`${jobId}-`) && path.endsWith(".jhist"),
  );
  if (!file) return undefined;
  const { jobFromJhist } = await import("../../jobs/import/jhist-job.ts");
  return (await jobFromJhist(await buffer(await fs.open(file.path)), file.path)).slice(1);
}

function endingOf(app: Application | undefined): JobFinished {
  const ending = {
    type: "jobFinished",
    time: app?.finishedTime || Date.now(),
    jobCounters: {},
  } as const;
  if (!app) {
    const message =
      "The cluster no longer knows this job, so its end is unknown. If its output holds _SUCCESS, it is complete.";
    return { ...ending, state: "FAILED", diagnostic: { message, quotesNothing: true } };
  }
  const state = app.finalStatus === "UNDEFINED" ? "FAILED" : app.finalStatus;
  // The counters last seen are short of the end, and must not pass for the job's.
  if (state === "SUCCEEDED") return { ...ending, state, totals: { total: {} } };
  return { ...ending, state, diagnostic: javaDiagnostic(app.diagnostics) };
}
