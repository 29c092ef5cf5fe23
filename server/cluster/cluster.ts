import { setTimeout as delay } from "node:timers/promises";
import type { JobRequest } from "../../shared/job-request.ts";
import type { JobSummary } from "../../shared/report/job-report.ts";
import type { EmbeddedRunner } from "../engine/embedded-runner.ts";
import type { FileSystem } from "../fs/file-system.ts";
import type { Jobs } from "../jobs/index.ts";
import { Connection } from "./connection.ts";
import { ClusterFiles } from "./hdfs/cluster-files.ts";
import { ClusterHistory } from "./history/cluster-history.ts";
import { JobLister } from "./history/job-lister.ts";
import { JarLauncher } from "./jar-launcher.ts";
import { isForCluster, YarnRunner } from "./launch/yarn-runner.ts";
import type { ClusterConfig } from "./site/cluster-config.ts";

/** How long the server's stop waits for the cluster. */
const FAREWELL_MILLIS = 2000;

export interface ClusterParts {
  readonly config: ClusterConfig;
  readonly engine: EmbeddedRunner;
  readonly jobs: Jobs;
  readonly scratchRoot: string;
}

/** An attached Hadoop cluster: its files, its runner and its history. */
export class Cluster {
  readonly connection: Connection;
  readonly files: ClusterFiles;
  readonly runner: YarnRunner;
  readonly history: ClusterHistory;
  readonly jars: JarLauncher;
  readonly #jobs: Jobs;
  readonly #lister: JobLister;

  constructor({ config, engine, jobs, scratchRoot }: ClusterParts) {
    this.#jobs = jobs;
    this.connection = new Connection(config);
    this.files = new ClusterFiles(this.connection);
    this.runner = new YarnRunner(this.connection, engine);
    this.history = new ClusterHistory(this.connection, jobs);
    this.jars = new JarLauncher(scratchRoot, (id) => this.history.keep(id));
    this.#lister = new JobLister(this.connection, this.history, jobs.store);
  }

  takes(request: JobRequest): boolean {
    return isForCluster(request);
  }

  /** Someone else's output is read as this server's user, never in its owner's name. */
  fileSystemOf({ id, user }: JobSummary): FileSystem {
    const { store } = this.#jobs;
    const isOwn = store.find(id) && store.document(id, "origin") === "launched";
    return this.connection.fileSystem(isOwn ? user : undefined);
  }

  async close(): Promise<void> {
    this.#lister.close();
    this.jars.close();
    await Promise.race([this.files.uploads.close(), delay(FAREWELL_MILLIS, null, { ref: false })]);
    this.connection.close();
  }
}
