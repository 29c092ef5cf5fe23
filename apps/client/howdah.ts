import type { FileSystem } from "../../server/fs/file-system.ts";
import { WebHdfsFileSystem } from "../../server/fs/webhdfs/webhdfs-file-system.ts";
import { HowdahError } from "../../shared/errors.ts";
import type { JobList } from "../../shared/job-list.ts";
import { parsePathUri, resolvePath } from "../../shared/paths.ts";
import { formatDiagnostic } from "../../shared/report/format.ts";
import type { JobState, JobSummary } from "../../shared/report/job-report.ts";
import { requestJson } from "./api.ts";
import type { Connection } from "./connection.ts";
import { JobHandle, type JobResult } from "./job-handle.ts";
import { toJobRequest, type JobSpec } from "./job-spec.ts";

/** What `run` throws for a job that failed or was killed. */
export class JobError extends HowdahError {
  override readonly name: string = "JobError";
  readonly report: JobResult;

  constructor(report: JobResult) {
    const cause = report.diagnostic ? formatDiagnostic(report.diagnostic) : report.url;
    super("io", `Job ${report.id} ended as ${report.state}: ${cause}`);
    this.report = report;
  }
}

/** A Howdah server, as one user sees it. */
export class Howdah {
  /** It takes absolute paths: see `resolve`. */
  readonly fs: FileSystem;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.fs = new WebHdfsFileSystem(connection);
  }

  /** Makes a path absolute, as a job's paths are: a relative one starts at the user's home. */
  async resolve(path: string): Promise<string> {
    return resolvePath(await this.fs.workingDirectory(), parsePathUri(path).path);
  }

  /** Runs a job to its end. It throws unless the job succeeds, so that a chain stops there. */
  async run(spec: JobSpec): Promise<JobResult> {
    const result = await (await this.submit(spec)).wait();
    if (result.state !== "SUCCEEDED") throw new JobError(result);
    return result;
  }

  /** Starts a job. It throws if the job is refused. */
  async submit(spec: JobSpec): Promise<JobHandle> {
    const { id } = await requestJson<{ id: string }>(this.#connection, "/api/jobs", {
      body: await toJobRequest(spec),
    });
    return this.job(id);
  }

  job(id: string): JobHandle {
    return new JobHandle(this.#connection, id);
  }

  /** The newest first. */
  async jobs(states?: readonly JobState[]): Promise<JobSummary[]> {
    const query = { state: states?.join(","), limit: Number.MAX_SAFE_INTEGER };
    return [...(await requestJson<JobList>(this.#connection, "/api/jobs", { query })).jobs];
  }
}
