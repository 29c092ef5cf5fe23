import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import type { JobDetails } from "../../../shared/job-details.ts";
import type { Diagnostic } from "../../../shared/job-events.ts";
import type { JobRequest, Setting } from "../../../shared/job-request.ts";
import type { JobStorage, OutputStage } from "../../fs/job-storage.ts";
import { effectiveConf, GIVEN } from "../conf/effective-conf.ts";
import { inputFormatOf } from "../conf/io-formats.ts";
import { JobConf } from "../conf/job-conf.ts";
import { withExampleResolved } from "../examples.ts";
import { taskEnvironment } from "../process/task-process.ts";
import type { Failure, JobPlan } from "../task/protocol.ts";
import { checkConf } from "./check-conf.ts";
import { jobPath } from "./job-paths.ts";
import { listInputs } from "./list-inputs.ts";
import { prepareProgram, type WithProcess } from "./prepare-program.ts";
import { placeSideFiles } from "./side-files.ts";
import { planSplits, type Split } from "./splits.ts";

export interface PlannedJob {
  readonly inputs: readonly string[];
  readonly output: string;
  readonly details: JobDetails;
  readonly conf: JobConf;
  readonly plan: Omit<JobPlan, "conf">;
  readonly splits: readonly Split[];
  readonly stage: OutputStage;
  diagnose(failure: Failure): Diagnostic;
}

export interface Planning {
  readonly user: string;
  readonly storage: JobStorage;
  readonly scratchRoot: string;
  readonly withProcess: WithProcess;
  /** Takes what must be undone when the job ends or is refused. */
  readonly defer: (cleanup: () => unknown) => void;
}

/** Works out all that a job will do, and throws for whatever can be known to be wrong by then. */
export async function planJob(asked: JobRequest, planning: Planning): Promise<PlannedJob> {
  const { user, storage, scratchRoot, defer } = planning;
  const request = await withExampleResolved(asked);
  const inputs = await Promise.all(request.inputs.map((input) => jobPath(storage, input)));
  const output = await jobPath(storage, request.output);

  await mkdir(scratchRoot, { recursive: true });
  const scratchFolder = await mkdtemp(path.join(scratchRoot, "howdah-job-"));
  defer(() => rm(scratchFolder, { recursive: true, force: true, maxRetries: 3 }));
  const sideFilesFolder = path.join(scratchFolder, "files");
  await placeSideFiles(request.files ?? [], sideFilesFolder, storage);
  const prepared = await prepareProgram(request.program, sideFilesFolder, planning.withProcess);

  const isStreaming = prepared.program.kind === "streaming";
  const given = (name: string, value: string): Setting => ({ name, value, source: GIVEN });
  const configuration = effectiveConf(
    [
      { name: "mapreduce.job.name", value: prepared.defaultName, source: "default" },
      ...(request.conf ?? []),
      ...prepared.settings,
      given("mapreduce.job.user.name", user),
      given("mapreduce.input.fileinputformat.inputdir", inputs.join(",")),
      given("mapreduce.output.fileoutputformat.outputdir", output),
    ],
    { isStreaming, environment: taskEnvironment() },
  );
  const conf = new JobConf(configuration.map(({ name, value }) => [name, value]));
  checkConf(conf, isStreaming);
  const format = inputFormatOf(conf, prepared.input);

  const files = await listInputs(storage.fs, inputs, conf);
  const pinned = await storage.pin(files);
  defer(() => pinned.release());
  const stage = await storage.stageOutput(output);
  defer(() => stage.abort());
  const located = files.map((status, index) => ({ status, location: pinned.locations[index] }));
  const mapsHint = isStreaming ? conf.number("mapreduce.job.maps") : 0;

  return {
    inputs,
    output,
    details: { configuration, sources: prepared.sources },
    conf,
    plan: {
      program: prepared.program,
      records: format.records,
      scratchFolder,
      sideFilesFolder,
      scheme: storage.scheme,
      target: stage.target,
    },
    splits: await planSplits(located, format, conf, mapsHint),
    stage,
    diagnose: (failure) => prepared.diagnose(failure),
  };
}
