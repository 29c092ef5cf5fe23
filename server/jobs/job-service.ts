import type { Logger } from "pino";
import { HowdahError, messageOf } from "../../shared/errors.ts";
import type { JobFinished } from "../../shared/job-events.ts";
import type { JobRequest, Setting } from "../../shared/job-request.ts";
import { isFinal } from "../../shared/report/job-report.ts";
import type { AcceptedJob, JobObserver, RemoteJob, Runner } from "../engine/runner.ts";
import type { JobHistory } from "./job-history.ts";
import type { JobOutputs } from "./job-outputs.ts";
import type { JobDocuments, JobStore } from "./job-store.ts";
import { LiveJob } from "./live-job.ts";
import { requeuedJob } from "./requeued-job.ts";

const MAX_RUNNING_JOBS = 1000;
const STOP_REASON = "Howdah was stopped while this job was running. Run it again.";

export interface JobServiceParts {
  readonly runner: Runner;
  readonly store: JobStore;
  readonly history: JobHistory;
  readonly outputs: JobOutputs;
  readonly log: Logger;
}

interface Run {
  readonly controller: AbortController;
  readonly ended: Promise<void>;
  readonly remote?: RemoteJob;
}

/** Starts and stops jobs, and feeds their events to the history. */
export class JobService {
  readonly #parts: JobServiceParts;
  readonly #runs = new Map<string, Run>();
  /** As in Hadoop, a job's id holds the time at which its server started. */
  readonly #startTime: number = Date.now();
  #count = 0;
  #accepting = 0;
  #isClosed = false;

  constructor(parts: JobServiceParts) {
    this.#parts = parts;
  }

  /** Gives the job's id once the job is in the history for good. */
  async submit(request: JobRequest, user: string): Promise<string> {
    if (this.#runs.size + this.#accepting >= MAX_RUNNING_JOBS) {
      const problem = `${MAX_RUNNING_JOBS} jobs are under way, which is the limit.`;
      throw new HowdahError("io", `${problem} Wait for some to end, or kill them.`);
    }
    this.#accepting += 1;
    try {
      const accepted = await this.#parts.runner.accept(request, user);
      return this.start(accepted, { request, origin: accepted.remote && "launched" });
    } finally {
      this.#accepting -= 1;
    }
  }

  /** Runs an accepted job, or follows one that a cluster is running. */
  start(accepted: AcceptedJob, documents: JobDocuments, knownId = accepted.remote?.id): string {
    const { details, remote } = accepted;
    const id = knownId ?? `job_${this.#startTime}_${String(++this.#count).padStart(4, "0")}`;
    // A page may have seen a known job's events from an earlier server, so these come after.
    const live = new LiveJob({ details, ...documents }, knownId ? Date.now() : 0);
    const controller = new AbortController();
    const ended = this.#run(id, accepted, live, controller.signal);
    this.#runs.set(id, { controller, ended, remote });
    if (this.#isClosed) controller.abort(STOP_REASON);
    try {
      this.#parts.history.begin(live);
    } catch (error) {
      controller.abort("The job could not be recorded.");
      const problem = `The job was not started, as it could not be recorded (${messageOf(error)}).`;
      throw new HowdahError("io", `${problem} Check the data folder's disk.`, { cause: error });
    }
    return id;
  }

  /** Queues again, the oldest first, the jobs that had not started when the server died. */
  requeue(): void {
    const { store, history, runner, log } = this.#parts;
    for (const job of store.list({ state: ["NEW"], order: "asc" }).jobs) {
      if (job.cluster) continue;
      const accept = (): Promise<AcceptedJob> => runner.accept(history.request(job.id), job.user);
      try {
        const [submitted] = store.events(job.id);
        this.start(requeuedJob(submitted, history.details(job.id), accept), {}, job.id);
      } catch (err) {
        log.error({ err, job: job.id }, "A job could not be queued again");
      }
    }
  }

  /** Runs a job's program again on the same input paths, as the same user, with more settings. */
  async rerun(id: string, output?: string, settings: readonly Setting[] = []): Promise<string> {
    const { history, outputs } = this.#parts;
    const request = history.request(id);
    output ??= await outputs.freshPath(id);
    const conf = settings.length > 0 ? [...(request.conf ?? []), ...settings] : request.conf;
    // Leave to replace one folder is not leave to replace another.
    return this.submit({ ...request, conf, output, replace: undefined }, history.summary(id).user);
  }

  /** Resolves when the job has ended. One that has already ended is left as it is. */
  async kill(id: string, user: string): Promise<void> {
    const { state, cluster } = this.#parts.history.summary(id);
    if (isFinal(state)) return;
    const run = this.#runs.get(id);
    if (!run) {
      const problem = `${id} runs on ${cluster}, which this server is not attached to.`;
      throw new HowdahError("io", `${problem} Start it with --hadoop-conf.`);
    }
    if (run.remote) await run.remote.kill(user);
    else run.controller.abort(`Killed by ${user}.`);
    await run.ended;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const runs = [...this.#runs.values()];
    for (const { controller } of runs) controller.abort(STOP_REASON);
    await Promise.all(runs.map(({ ended }) => ended));
  }

  async #run(id: string, job: AcceptedJob, live: LiveJob, signal: AbortSignal): Promise<void> {
    let finished: Promise<void> | undefined;
    const observer: JobObserver = {
      event: (event) => {
        if (event.type === "jobFinished") finished = this.#finish(live, event);
        else live.add(event);
      },
      details: (details) => live.attach({ details }),
      logs: (attemptId, logs) => {
        if (logs.stdout || logs.stderr) live.attach({ [`logs/${attemptId}`]: logs });
      },
    };
    await job.run(id, observer, signal);
    await finished;
    this.#runs.delete(id);
  }

  /** Nobody hears of the end before it is on disk, along with which files are the output. */
  async #finish(live: LiveJob, event: JobFinished): Promise<void> {
    const { history, outputs, log } = this.#parts;
    const outputFiles = await (event.state === "SUCCEEDED"
      ? outputs.listFiles(live.folded.outline()).catch((err: unknown) => {
          log.warn({ err }, "A job's output could not be listed");
          return [];
        })
      : undefined);
    live.attach({ outputFiles });
    live.add(event);
    history.save(live);
  }
}
