import type { Logger } from "pino";
import type { SharedPart } from "../../shared/sharing.ts";
import type { Database } from "../db/database.ts";
import type { Runner } from "../engine/runner.ts";
import { JobHistory } from "./job-history.ts";
import { JobOutputs, type FileSystemOfJob } from "./job-outputs.ts";
import { JobService } from "./job-service.ts";
import { JobStore } from "./job-store.ts";
import { JobView } from "./job-view.ts";
import { ShareLinks } from "./share-links.ts";

export interface JobsOptions {
  readonly database: Database;
  readonly runner: Runner;
  readonly fileSystem: FileSystemOfJob;
  readonly log: Logger;
}

/** Everything between a Runner and HTTP. */
export class Jobs {
  readonly store: JobStore;
  readonly history: JobHistory;
  readonly outputs: JobOutputs;
  readonly service: JobService;
  readonly links: ShareLinks;

  constructor({ database, runner, fileSystem, log }: JobsOptions) {
    this.store = new JobStore(database);
    this.history = new JobHistory(this.store, log);
    this.outputs = new JobOutputs(this.store, fileSystem);
    const { store, history, outputs } = this;
    this.service = new JobService({ runner, store, history, outputs, log });
    this.links = new ShareLinks(database);
  }

  view(id: string, shows: readonly SharedPart[]): JobView {
    return new JobView(this.history, this.outputs, id, shows);
  }

  sharedView(token: string): JobView {
    const { jobId, shows } = this.links.get(token);
    return this.view(jobId, shows);
  }

  /** Kills the jobs under way, and waits until their ends are in the history. */
  async close(): Promise<void> {
    await this.service.close();
    this.history.close();
  }
}
