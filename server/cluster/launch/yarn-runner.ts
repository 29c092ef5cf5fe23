import type { JobRequest } from "../../../shared/job-request.ts";
import { parsePathUri } from "../../../shared/paths.ts";
import type { Preflight } from "../../../shared/replay.ts";
import type { EmbeddedRunner } from "../../engine/embedded-runner.ts";
import { preflight } from "../../engine/plan/preflight.ts";
import { prepareJob, type Planning } from "../../engine/plan/prepare-job.ts";
import type { OpenFile } from "../../engine/plan/splits.ts";
import type { AcceptedJob, Runner } from "../../engine/runner.ts";
import { byteSourceOf } from "../../fs/byte-source.ts";
import type { JobStorage } from "../../fs/job-storage.ts";
import type { Connection } from "../connection.ts";
import { FollowedJob } from "../history/followed-job.ts";
import { planClusterSplits } from "./plan-splits.ts";
import { refuseUnfit } from "./refusals.ts";
import { checkOutput } from "./staging.ts";
import { holdsOnCluster, submit } from "./submit.ts";

const DEFAULTS = [
  // JobHistory cannot read a job that has over 120, and the task itself needs some.
  { name: "mapreduce.job.counters.max", value: "110" },
  // With 2, a job that fails leaves the parts of the tasks that had finished.
  { name: "mapreduce.fileoutputcommitter.algorithm.version", value: "1" },
].map((setting) => ({ ...setting, source: "default" }));

export function isForCluster({ fileSystem = "", inputs, output }: JobRequest): boolean {
  return [fileSystem, ...inputs, output].some((path) => parsePathUri(path).scheme === "hdfs");
}

/** Runs jobs on YARN as MapReduce jobs. The embedded engine only compiles and plans them. */
export class YarnRunner implements Runner {
  readonly #connection: Connection;
  readonly #engine: EmbeddedRunner;

  constructor(connection: Connection, engine: EmbeddedRunner) {
    this.#connection = connection;
    this.#engine = engine;
  }

  async accept(asked: JobRequest, actingUser: string): Promise<AcceptedJob> {
    const connection = this.#connection;
    const { uri } = connection.info;
    const user = connection.userFor(actingUser);
    const fs = connection.fileSystem(user);
    const request = await this.#localized(asked);
    return this.#engine.borrow(actingUser, async ({ planning }) => {
      const job = await prepareJob(request, this.#planning(planning));
      refuseUnfit(request, job);
      await checkOutput(fs, job.output);
      const splits = await planClusterSplits(job, fs);
      const { jobId, configuration } = await submit(connection, user, job, splits);
      return new FollowedJob(connection, {
        submitted: {
          type: "jobSubmitted",
          time: Date.now(),
          jobId,
          name: job.conf.text("mapreduce.job.name"),
          user,
          queue: job.conf.text("mapreduce.job.queuename"),
          inputs: job.inputs.map((path) => uri + path),
          output: uri + job.output,
          cluster: uri,
        },
        details: { ...job.details, configuration },
        launch: {
          user,
          splits: splits.map(({ path, start, length }) => ({ path: uri + path, start, length })),
          diagnose: (failure) => job.diagnose(failure),
        },
      });
    });
  }

  async preflight(request: JobRequest, user: string): Promise<Preflight> {
    const localized = await this.#localized(request);
    const found = await this.#engine.borrow(user, ({ planning }) =>
      preflight(localized, this.#planning(planning)),
    );
    const own = new Set(request.conf?.map(({ name }) => name));
    const notes = found.notes.filter(({ name, note }) => own.has(name) && holdsOnCluster(note));
    const existingOutput = found.existingOutput && { ...found.existingOutput, canReplace: false };
    return { ...found, notes, existingOutput };
  }

  /** With plain paths, and the cluster's settings beneath its own. */
  async #localized(request: JobRequest): Promise<JobRequest> {
    const connection = this.#connection;
    const plain = (path: string): Promise<string> => connection.requirePath(path);
    if (request.fileSystem) await plain(request.fileSystem);
    const files = (request.files ?? []).map(async (file) =>
      "path" in file ? { ...file, path: await plain(file.path) } : file,
    );
    return {
      ...request,
      inputs: await Promise.all(request.inputs.map(plain)),
      output: await plain(request.output),
      files: await Promise.all(files),
      conf: [...DEFAULTS, ...(await connection.site()).settings, ...(request.conf ?? [])],
    };
  }

  /** The engine's planning, on the cluster's files. */
  #planning(local: Planning): Planning {
    const user = this.#connection.userFor(local.user);
    const fs = this.#connection.fileSystem(user);
    const storage: JobStorage = {
      scheme: "HDFS",
      fs,
      // No task of this machine reads or writes them, so they have no place on its disk.
      pin: async () => ({ locations: [], release: () => {} }),
      async stageOutput(path) {
        await checkOutput(fs, path);
        const nothing = async (): Promise<void> => {};
        return { target: { kind: "local", folder: "" }, commit: nothing, abort: nothing };
      },
    };
    const openInput: OpenFile = ({ status }) => ({ ...byteSourceOf(fs, status), close: () => {} });
    return { ...local, user, storage, isForCluster: true, openInput };
  }
}
