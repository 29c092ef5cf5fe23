import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { HowdahError, messageOf } from "../../shared/errors.ts";
import type { JobFinished } from "../../shared/job-events.ts";
import type { JobRequest } from "../../shared/job-request.ts";
import type { JobStorage } from "../fs/job-storage.ts";
import { JobFailure, JobRun, type Machine } from "./job-run.ts";
import { planJob } from "./plan/plan-job.ts";
import type { Inspection, Planning } from "./plan/prepare-job.ts";
import type { WithProcess } from "./plan/prepare-program.ts";
import { FairSlots, Share } from "./process/fair-slots.ts";
import { DEFAULT_MEMORY_MB, ProcessPool } from "./process/process-pool.ts";
import type { AcceptedJob, Runner } from "./runner.ts";

export interface EngineOptions {
  readonly storageFor: (user: string) => JobStorage;
  /** For sorted runs and side files. Each job removes its own. */
  readonly scratchRoot: string;
  readonly cores?: number;
  /** Processes started ahead of the next job. */
  readonly spares?: number;
  readonly inspect?: Inspection;
}

/** One job's hold on the machine. */
export interface Workspace {
  readonly machine: Machine;
  readonly share: Share;
  readonly planning: Planning;
  readonly cleanUp: () => Promise<void>;
}

/** How many jobs beyond the cores may each have one task running. */
const EXTRA_SLOTS = 4;
const MAX_SPARES = 4;

/** Runs jobs on this machine's cores. */
export class EmbeddedRunner implements Runner {
  readonly #options: EngineOptions;
  readonly #machine: Machine;
  /** Loading a job has slots of its own, so that a submission is answered while tasks wait. */
  readonly #loadSlots: FairSlots;
  readonly #closed = new AbortController();
  #tidying: Promise<void> = Promise.resolve();

  constructor(options: EngineOptions) {
    const { cores = availableParallelism(), spares = Math.min(cores, MAX_SPARES) } = options;
    const hardLimit = cores + EXTRA_SLOTS;
    setMaxListeners(0, this.#closed.signal);
    this.#options = options;
    this.#loadSlots = new FairSlots(cores, hardLimit);
    this.#machine = {
      cores,
      slots: new FairSlots(cores, hardLimit),
      pool: new ProcessPool(spares, hardLimit),
    };
  }

  async accept(request: JobRequest, user: string): Promise<AcceptedJob> {
    const { planning, share, cleanUp } = this.#open(user);
    const job = await planJob(request, planning).catch(async (error: unknown) => {
      await cleanUp();
      throw error;
    });
    return {
      details: job.details,
      run: async (jobId, observer, kill) => {
        const { conf, inputs, output } = job;
        const name = conf.text("mapreduce.job.name");
        const queue = conf.text("mapreduce.job.queuename");
        observer.event({
          type: "jobSubmitted",
          time: Date.now(),
          jobId,
          name,
          user,
          queue,
          inputs,
          output,
        });
        const run = new JobRun({ id: jobId, job, share, machine: this.#machine, observer, kill });
        let ending: Ending = { state: "SUCCEEDED" };
        try {
          await job.stage.commit(await run.runTasks());
        } catch (error) {
          ending = endingOf(error, kill);
          await cleanUp();
        }
        observer.event({
          type: "jobFinished",
          time: Date.now(),
          jobCounters: run.counters,
          ...ending,
        });
        await cleanUp();
      },
    };
  }

  /** Lends the machine for work that leaves nothing behind, such as a replay. */
  async borrow<Result>(
    user: string,
    work: (workspace: Workspace) => Promise<Result>,
  ): Promise<Result> {
    const workspace = this.#open(user);
    try {
      return await work(workspace);
    } finally {
      this.#tidying = Promise.all([this.#tidying, workspace.cleanUp()]).then(() => {});
    }
  }

  /** Call it once the jobs have ended. */
  async close(): Promise<void> {
    this.#closed.abort(
      new HowdahError("io", "The server is stopping. Submit the job again later."),
    );
    await this.#machine.pool.close();
    await this.#tidying;
  }

  #open(user: string): Workspace {
    const { storageFor, scratchRoot, inspect } = this.#options;
    const machine = this.#machine;
    const share = new Share();
    const cleanups: (() => unknown)[] = [];
    return {
      machine,
      share,
      planning: {
        user,
        storage: storageFor(user),
        scratchRoot,
        inspect,
        withProcess: this.#processLender(share),
        defer: (cleanup) => cleanups.push(cleanup),
      },
      async cleanUp() {
        // First, so that nothing writes to what is then removed.
        await machine.pool.retire(share);
        await Promise.allSettled(cleanups.splice(0).map(async (cleanup) => cleanup()));
      },
    };
  }

  #processLender(share: Share): WithProcess {
    const { pool } = this.#machine;
    return (work) =>
      this.#loadSlots.use(new Share(), this.#closed.signal, async () => {
        const task = pool.take(share, DEFAULT_MEMORY_MB);
        return work(task).finally(() => pool.giveBack(task));
      });
  }
}

type Ending = Pick<JobFinished, "state" | "diagnostic">;

function endingOf(error: unknown, kill: AbortSignal): Ending {
  if (kill.aborted && error === kill.reason) {
    return {
      state: "KILLED",
      diagnostic: { message: typeof error === "string" ? error : "The job was killed." },
    };
  }
  const diagnostic =
    error instanceof JobFailure
      ? error.diagnostic
      : { message: messageOf(error), quotesNothing: true };
  return { state: "FAILED", diagnostic };
}
