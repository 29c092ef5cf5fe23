import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { packJob } from "../../jobs/event-pages.ts";
import type { JobStore } from "../../jobs/job-store.ts";
import type { Connection } from "../connection.ts";
import type { ClusterHistory } from "./cluster-history.ts";
import { HISTORY_JOBS } from "./job-api.ts";
import { foreignJob, jobFinished, jobStarted } from "./read-events.ts";
import type { RestJob } from "./rest-types.ts";

const RUNNING_MILLIS = 3000;
const FINISHED_MILLIS = 15_000;
/** How often all of JobHistory's list is read, to see which jobs it has dropped. */
const WHOLE_LIST_MILLIS = 10 * 60_000;
/** A job reaches JobHistory some time after it finishes. */
const OVERLAP_MILLIS = 10 * 60_000;
const JOBS_IN_ONE_WRITE = 100;

/** Keeps the cluster's jobs in Howdah's list, so that showing the list never waits for the cluster. */
export class JobLister {
  readonly #connection: Connection;
  readonly #history: ClusterHistory;
  readonly #store: JobStore;
  readonly #stop = new AbortController();
  #wholeListTime = 0;
  #latestFinish = 0;

  constructor(connection: Connection, history: ClusterHistory, store: JobStore) {
    this.#connection = connection;
    this.#history = history;
    this.#store = store;
    void this.#repeat(RUNNING_MILLIS, () => this.#listRunning());
    void this.#repeat(FINISHED_MILLIS, () => this.#listFinished());
  }

  close(): void {
    this.#stop.abort();
  }

  /** The connections page tells of a service that is down. */
  async #repeat(millis: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.#stop;
    while (!signal.aborted) {
      await work().catch(() => {});
      await delay(millis, undefined, { signal }).catch(() => {});
    }
  }

  async #listRunning(): Promise<void> {
    const apps = await this.#connection.yarn().jobsUnderWay();
    this.#stop.signal.throwIfAborted();
    this.#history.followSome(apps);
  }

  async #listFinished(): Promise<void> {
    const { historyServer, info } = this.#connection;
    const isWhole = Date.now() - this.#wholeListTime > WHOLE_LIST_MILLIS;
    const since = isWhole ? 0 : Math.max(0, this.#latestFinish - OVERLAP_MILLIS);
    const mirrored = isWhole ? this.#store.mirroredIds(info.uri) : [];
    const answer = await historyServer.json<{ jobs?: { job?: RestJob[] } }>({
      path: HISTORY_JOBS,
      user: info.user,
      params: { finishedTimeBegin: since || undefined },
    });
    const jobs = answer.jobs?.job ?? [];
    for (let at = 0; at < jobs.length; at += JOBS_IN_ONE_WRITE) {
      this.#stop.signal.throwIfAborted();
      await this.#add(jobs.slice(at, at + JOBS_IN_ONE_WRITE));
      await nextTurn();
    }
    if (!isWhole) return;
    this.#wholeListTime = Date.now();
    const listed = new Set(jobs.map(({ id }) => id));
    if (mirrored.every((id) => listed.has(id))) return;
    // One may have been shared in the meantime.
    const disposable = new Set(this.#store.mirroredIds(info.uri));
    this.#store.deleteAll(mirrored.filter((id) => !listed.has(id) && disposable.has(id)));
  }

  async #add(jobs: readonly RestJob[]): Promise<void> {
    const isNew = ({ id }: { readonly id: string }): boolean => !this.#store.find(id);
    for (const { finishTime } of jobs)
      this.#latestFinish = Math.max(this.#latestFinish, finishTime);
    const listed = await Promise.all(
      jobs.filter(isNew).map(async (job) => {
        const submitted = foreignJob(job, job.submitTime, this.#connection.info.uri);
        const packed = await packJob([submitted, ...jobStarted(job), jobFinished(job)]);
        return { ...packed, documents: { origin: "listed" } as const };
      }),
    );
    // One may have been opened in the meantime.
    if (listed.length > 0) this.#store.replace(listed.filter(({ outline }) => isNew(outline)));
  }
}
