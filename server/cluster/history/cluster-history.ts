import { HowdahError, messageOf } from "../../../shared/errors.ts";
import type { JobEvent, JobSubmitted } from "../../../shared/job-events.ts";
import { applicationIdOf } from "../../../shared/job-ids.ts";
import { isFinal } from "../../../shared/report/job-report.ts";
import { packJob } from "../../jobs/event-pages.ts";
import type { Jobs } from "../../jobs/index.ts";
import type { JobDocuments } from "../../jobs/job-store.ts";
import type { Connection } from "../connection.ts";
import { isUnderWay, type Application } from "../rest/resource-manager.ts";
import { readContainerLogs } from "./container-logs.ts";
import { describeJob } from "./describe-job.ts";
import { Failures } from "./failures.ts";
import { FollowedJob, type FollowedJobParts } from "./followed-job.ts";
import { JobApi } from "./job-api.ts";
import { withoutFailureLine } from "./piped-failure.ts";
import { foreignJob, readFinishedJob } from "./read-events.ts";

const JOB_ID = /^job_\d+_\d+$/;
const MAX_FOLLOWED = 50;

/** Brings a cluster's jobs into Howdah's own history. */
export class ClusterHistory {
  readonly #connection: Connection;
  readonly #jobs: Jobs;
  readonly #followed = new Map<string, FollowedJob>();
  readonly #opening = new Map<string, Promise<void>>();

  /** Takes up the jobs that were under way when the last server stopped. */
  constructor(connection: Connection, jobs: Jobs) {
    this.#connection = connection;
    this.#jobs = jobs;
    const { store, history } = jobs;
    for (const { id, cluster, user } of store.list({ state: ["NEW", "RUNNING"] }).jobs) {
      if (cluster !== connection.info.uri) continue;
      const submitted = [...store.events(id)].findLast(({ type }) => type === "jobSubmitted");
      const launch = store.document(id, "request") && { user };
      this.#start(
        { submitted: submitted as JobSubmitted, details: history.details(id), launch },
        {},
      );
    }
  }

  /** Starts to follow the newest of other people's jobs, as far as there is room. */
  followSome(apps: readonly Application[]): void {
    for (const id of this.#followed.keys()) {
      if (isFinal(this.#jobs.store.find(id)?.state ?? "KILLED")) this.#followed.delete(id);
    }
    for (const app of apps.toSorted((first, second) => second.startedTime - first.startedTime)) {
      if (this.#followed.size < MAX_FOLLOWED) this.#follow(app);
    }
  }

  /** Makes a job's whole report ready, if it is this cluster's. */
  async open(id: string): Promise<void> {
    const { store } = this.#jobs;
    const known = store.find(id);
    const isListed =
      known?.cluster === this.#connection.info.uri && store.document(id, "origin") === "listed";
    if (isListed || (!known && JOB_ID.test(id))) {
      const opening = this.#opening.get(id) ?? this.#fetch(id, !!known);
      this.#opening.set(id, opening);
      await opening.finally(() => this.#opening.delete(id));
    }
    this.#followed.get(id)?.watch();
  }

  /** For a job that the `hadoop` command submitted on Howdah's behalf. */
  async keep(id: string): Promise<void> {
    await this.open(id);
    if (this.#jobs.store.summary(id).cluster) this.#jobs.history.attach(id, { origin: "launched" });
  }

  /** Fetches an attempt's logs, unless they are kept already. */
  async openLogs(id: string, attemptId: string): Promise<void> {
    const { store, history } = this.#jobs;
    if (store.find(id)?.cluster !== this.#connection.info.uri) return;
    const attempt = await history.attempt(id, attemptId);
    const kept = attempt && (await history.logs(id, attemptId));
    if (!kept || (attempt.state === "FAILED" && kept.stderr !== "")) return;
    try {
      const logs = await readContainerLogs(this.#connection, attempt);
      history.attach(id, { [`logs/${attemptId}`]: withoutFailureLine(logs) });
    } catch (error) {
      if (kept.stdout || kept.stderr) return;
      throw new HowdahError(
        "io",
        `The cluster does not give these logs. It keeps a finished job's only with yarn.log-aggregation-enable, and needs a moment to gather them. (${messageOf(error)})`,
      );
    }
  }

  #follow(app: Application): void {
    const submitted = foreignJob(app, app.startedTime, this.#connection.info.uri);
    if (this.#jobs.store.find(submitted.jobId)) return;
    this.#start({ submitted, details: { configuration: [], sources: [] } }, { origin: "opened" });
  }

  #start(parts: FollowedJobParts, documents: JobDocuments): void {
    const job = new FollowedJob(this.#connection, parts);
    this.#followed.set(this.#jobs.service.start(job, documents), job);
  }

  async #fetch(id: string, isListed: boolean): Promise<void> {
    if (isListed) return this.#fetchFinished(id);
    // It may as well be a mistyped id, or a deleted job of the embedded engine.
    const app = await this.#connection
      .yarn()
      .application(applicationIdOf(id))
      .catch(() => undefined);
    if (app && isUnderWay(app)) this.#follow(app);
    else await this.#fetchFinished(id).catch(() => app && this.#follow(app));
  }

  async #fetchFinished(id: string): Promise<void> {
    const [connection, { store, outputs }] = [this.#connection, this.#jobs];
    const api = new JobApi(connection, id, "history");
    const job = await api.job();
    const [work, { details, paths }] = await Promise.all([
      readFinishedJob(api, job),
      describeJob(connection, api),
    ]);
    const documents: JobDocuments = { details, origin: "opened" };
    const failures = new Failures(connection, {
      keepLogs: (attemptId, logs) => (documents[`logs/${attemptId}`] = logs),
    });
    const events: JobEvent[] = [
      { ...foreignJob(job, job.submitTime, connection.info.uri), ...paths },
    ];
    for (const event of work) events.push(await failures.explain(event));
    const packed = await packJob(events);
    const files = await outputs.listFiles(packed.outline).catch(() => []);
    documents.outputFiles = files.filter((file) => file.modificationTime <= job.finishTime);
    store.replace([{ ...packed, documents }]);
  }
}
