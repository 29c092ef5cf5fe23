import { setTimeout as delay } from "node:timers/promises";
import { propertyOf, type JobDetails } from "../../../shared/job-details.ts";
import type {
  AttemptStarted,
  InputSlice,
  JobEvent,
  JobSubmitted,
} from "../../../shared/job-events.ts";
import { applicationIdOf } from "../../../shared/job-ids.ts";
import { parsePathUri } from "../../../shared/paths.ts";
import type { AcceptedJob, JobObserver, RemoteJob } from "../../engine/runner.ts";
import type { Connection } from "../connection.ts";
import { removeLeftovers } from "../launch/staging.ts";
import { isUnderWay, type Application } from "../rest/resource-manager.ts";
import { describeJob } from "./describe-job.ts";
import { Failures } from "./failures.ts";
import { JobApi } from "./job-api.ts";
import { readEnding } from "./job-ending.ts";
import type { Diagnose } from "./piped-failure.ts";
import { readWork } from "./read-events.ts";

const POLL_MILLIS = 500;
const UNWATCHED_POLL_MILLIS = 10_000;

export interface FollowedJobParts {
  readonly submitted: JobSubmitted;
  readonly details: JobDetails;
  /** Set for a job that Howdah itself staged. */
  readonly launch?: {
    readonly user: string;
    readonly splits?: readonly InputSlice[];
    readonly diagnose?: Diagnose;
  };
}

/** Polls a job on YARN, and gives what is new as job events. */
export class FollowedJob implements AcceptedJob {
  readonly details: JobDetails;
  readonly remote: RemoteJob;
  readonly #connection: Connection;
  readonly #parts: FollowedJobParts;
  readonly #settled = new Set<string>();
  readonly #told = new Map<string, string>();
  #isWatched: boolean;
  #isDescribed: boolean;

  constructor(connection: Connection, parts: FollowedJobParts) {
    const { jobId } = parts.submitted;
    this.#connection = connection;
    this.#parts = parts;
    this.#isWatched = !!parts.launch;
    this.#isDescribed = parts.details.configuration.length > 0;
    this.details = parts.details;
    this.remote = {
      id: jobId,
      kill: (user) => {
        this.watch();
        const reason = `Killed by ${connection.userFor(user)}.`;
        return connection.yarn(user).kill(applicationIdOf(jobId), reason);
      },
    };
  }

  /** Other people's jobs are polled seldom until someone looks at them. */
  watch(): void {
    this.#isWatched = true;
  }

  async run(jobId: string, observer: JobObserver, signal: AbortSignal): Promise<void> {
    const { submitted, launch } = this.#parts;
    observer.event(submitted);
    const failures = new Failures(this.#connection, {
      ...launch,
      keepLogs: (attemptId, logs) => observer.logs(attemptId, logs),
    });
    const tell = async (events: readonly JobEvent[]): Promise<void> => {
      for (const event of events) {
        const explained = await failures.explain(this.#withInput(event));
        if (!signal.aborted && this.#isNews(explained)) observer.event(explained);
      }
    };
    const follow = async (): Promise<void> => {
      const master = new JobApi(this.#connection, jobId, "master", launch?.user);
      const app = await this.#pollUntilOver(signal, async () => {
        await this.#describe(master, observer);
        await tell(await readWork(master, await master.job(), this.#settled));
      });
      const events = await readEnding(this.#connection, submitted, app, launch?.user, signal);
      await this.#describe(new JobApi(this.#connection, jobId, "history"), observer).catch(
        () => {},
      );
      if (app && app.finalStatus !== "SUCCEEDED") await this.#tidy().catch(() => {});
      await tell(events);
    };
    // A request to a silent cluster must not hold up the server's stop.
    const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    await Promise.race([stopped, follow().catch(() => {})]);
  }

  async #pollUntilOver(
    signal: AbortSignal,
    askMaster: () => Promise<void>,
  ): Promise<Application | undefined> {
    const yarn = this.#connection.yarn(this.#parts.launch?.user);
    for (;;) {
      try {
        const app = await yarn.application(applicationIdOf(this.remote.id));
        if (!app || !isUnderWay(app)) return app;
        if (app.state === "RUNNING") await askMaster();
      } catch {
        // A master comes and goes, and so may the network. The job goes on regardless.
      }
      const due = Date.now() + UNWATCHED_POLL_MILLIS;
      do await delay(POLL_MILLIS, undefined, { signal });
      while (!this.#isWatched && Date.now() < due);
    }
  }

  async #describe(api: JobApi, observer: JobObserver): Promise<void> {
    if (this.#isDescribed) return;
    const { details, paths } = await describeJob(this.#connection, api);
    this.#isDescribed = true;
    observer.details?.(details);
    observer.event({ ...this.#parts.submitted, ...paths });
  }

  #isNews(event: JobEvent): boolean {
    if (event.type === "attemptProgress") return true;
    const { attemptId, taskId, containerId } = event as Partial<AttemptStarted>;
    const key = `${event.type} ${attemptId ?? taskId ?? containerId}`;
    // Any other event may be told again, where JobHistory corrects it.
    const content = event.type === "masterStarted" ? "" : JSON.stringify(event);
    if (this.#told.get(key) === content) return false;
    this.#told.set(key, content);
    return true;
  }

  #withInput(event: JobEvent): JobEvent {
    if (event.type !== "attemptStarted" || event.taskType !== "MAP") return event;
    const split = this.#parts.launch?.splits?.[Number(event.taskId.split("_").at(-1))];
    return split ? { ...event, input: [split] } : event;
  }

  async #tidy(): Promise<void> {
    const { launch, submitted, details } = this.#parts;
    const folder = propertyOf(details.configuration, "mapreduce.job.dir");
    if (!launch || !folder?.endsWith(`/.staging/${submitted.jobId}`)) return;
    const [staged, output] = [folder, submitted.output!].map((uri) => parsePathUri(uri).path);
    await removeLeftovers(this.#connection.fileSystem(launch.user), staged, output);
  }
}
