import { createHash } from "node:crypto";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import type { FileStatus } from "../../../shared/file-status.ts";
import type { ConfProperty, JobDetails } from "../../../shared/job-details.ts";
import type { Diagnostic } from "../../../shared/job-events.ts";
import type { JobRequest, Setting } from "../../../shared/job-request.ts";
import type { JobStorage } from "../../fs/job-storage.ts";
import { effectiveConf, GIVEN } from "../conf/effective-conf.ts";
import { inputFormatOf, type InputFormat } from "../conf/io-formats.ts";
import { JobConf } from "../conf/job-conf.ts";
import { withExampleResolved } from "../examples.ts";
import { taskEnvironment } from "../process/task-process.ts";
import type { Failure, JobPlan } from "../task/protocol.ts";
import { checkConf } from "./check-conf.ts";
import { jobPath } from "./job-paths.ts";
import { listInputs } from "./list-inputs.ts";
import { prepareProgram, type WithProcess } from "./prepare-program.ts";
import { placeSideFiles } from "./side-files.ts";
import type { InputFile, OpenFile } from "./splits.ts";

export interface PreparedJob {
  readonly inputs: readonly string[];
  readonly output: string;
  readonly details: JobDetails;
  readonly conf: JobConf;
  readonly format: InputFormat;
  readonly files: readonly InputFile[];
  readonly plan: Omit<JobPlan, "conf" | "target">;
  diagnose(failure: Failure): Diagnostic;
}

export interface Inspection {
  readonly port: number;
  /** The URL of the job file's folder, by which a debugger matches its breakpoints. */
  readonly sourceRoot: string;
}

export interface Planning {
  readonly user: string;
  readonly storage: JobStorage;
  readonly scratchRoot: string;
  readonly withProcess: WithProcess;
  /** Takes what must be undone when the job ends or is refused. */
  readonly defer: (cleanup: () => unknown) => void;
  /** Set when a debugger is to attach to the tasks. */
  readonly inspect?: Inspection;
  /** Its commands will start on other machines, so need not be installed on this one. */
  readonly isForCluster?: boolean;
  /** For input that is not on this machine's disk. */
  readonly openInput?: OpenFile;
}

/** Readies a job's code, configuration and input, and throws for whatever is wrong with them. */
export async function prepareJob(asked: JobRequest, planning: Planning): Promise<PreparedJob> {
  const { user, storage, defer } = planning;
  const request = await withExampleResolved(asked);
  const inputs = await Promise.all(request.inputs.map((input) => jobPath(storage, input)));
  const output = await jobPath(storage, request.output);

  const { scratchFolder, sideFilesFolder } = await makeScratchFolder(planning);
  await placeSideFiles(request.files ?? [], sideFilesFolder, storage);
  const prepared = await prepareProgram(request.program, sideFilesFolder, planning);

  const given = (name: string, value: string): Setting => ({ name, value, source: GIVEN });
  const { configuration, conf } = checkedConf(prepared.program.kind === "streaming", [
    { name: "mapreduce.job.name", value: prepared.defaultName, source: "default" },
    ...(request.conf ?? []),
    ...prepared.settings,
    given("mapreduce.job.user.name", user),
    given("mapreduce.input.fileinputformat.inputdir", inputs.join(",")),
    given("mapreduce.output.fileoutputformat.outputdir", output),
    // A task that stands at a breakpoint makes no progress.
    ...(planning.inspect ? [given("mapreduce.task.timeout", "0")] : []),
  ]);
  const format = inputFormatOf(conf, prepared.input);

  const files = await listInputs(storage.fs, inputs, conf);
  const pinned = await storage.pin(files);
  defer(() => pinned.release());

  return {
    inputs,
    output,
    details: { configuration, sources: prepared.sources, input: summaryOf(files) },
    conf,
    format,
    files: files.map((status, index) => ({ status, location: pinned.locations[index] })),
    plan: {
      program: prepared.program,
      records: format.records,
      scratchFolder,
      sideFilesFolder,
      scheme: storage.scheme,
      inspectPort: planning.inspect?.port,
    },
    diagnose: (failure) => prepared.diagnose(failure),
  };
}

export async function makeScratchFolder({
  scratchRoot,
  defer,
}: Planning): Promise<Pick<JobPlan, "scratchFolder" | "sideFilesFolder">> {
  await mkdir(scratchRoot, { recursive: true });
  const scratchFolder = await mkdtemp(path.join(scratchRoot, "howdah-job-"));
  defer(() => rm(scratchFolder, { recursive: true, force: true, maxRetries: 3 }));
  return { scratchFolder, sideFilesFolder: path.join(scratchFolder, "files") };
}

export function checkedConf(
  isStreaming: boolean,
  settings: readonly Setting[],
): { configuration: ConfProperty[]; conf: JobConf } {
  const configuration = effectiveConf(settings, { isStreaming, environment: taskEnvironment() });
  const conf = new JobConf(configuration.map(({ name, value }) => [name, value]));
  checkConf(conf, isStreaming);
  return { configuration, conf };
}

function summaryOf(files: readonly FileStatus[]): JobDetails["input"] {
  const hash = createHash("sha256");
  for (const file of files)
    hash.update(JSON.stringify([file.path, file.fileId, file.length, file.modificationTime]));
  return {
    files: files.length,
    bytes: files.reduce((sum, { length }) => sum + length, 0),
    version: hash.digest("hex").slice(0, 16),
  };
}
