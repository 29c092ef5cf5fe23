import { HowdahError } from "../../../shared/errors.ts";
import type { InputKind } from "../../../shared/job-api/types.ts";
import { JOB_CODE, type SourceFile } from "../../../shared/job-details.ts";
import type { Diagnostic } from "../../../shared/job-events.ts";
import type { Program, Setting } from "../../../shared/job-request.ts";
import { formatDiagnostic } from "../../../shared/report/format.ts";
import { JobBundle } from "../compile/job-bundle.ts";
import type { TaskProcess } from "../process/task-process.ts";
import { prepareScripts } from "../streaming/prepare-scripts.ts";
import type { Failure, JobDescription, TaskProgram } from "../task/protocol.ts";
import type { Planning } from "./prepare-job.ts";

const LOAD_SECONDS = 20;

export interface PreparedProgram {
  readonly program: TaskProgram;
  readonly defaultName: string;
  /** What the job's own code sets. */
  readonly settings: readonly Setting[];
  readonly input?: InputKind;
  readonly sources: readonly SourceFile[];
  diagnose(failure: Failure): Diagnostic;
}

export type WithProcess = <Result>(work: (task: TaskProcess) => Promise<Result>) => Promise<Result>;

/** Compiles a job and asks it about itself. Its code runs in a task process, never in this one. */
export async function prepareProgram(
  program: Exclude<Program, { kind: "example" }>,
  sideFilesFolder: string,
  { withProcess, inspect, isForCluster }: Planning,
): Promise<PreparedProgram> {
  if (program.kind === "streaming") {
    const sources = await prepareScripts(program, sideFilesFolder, !isForCluster);
    return {
      program,
      // Not its commands: every share link shows a job's name.
      defaultName: ["streaming", ...sources.map(({ name }) => name)].join(" "),
      settings: [],
      sources,
      diagnose: ({ isCertain: _, ...diagnostic }) => diagnostic,
    };
  }
  const { fileName } = program;
  const bundle = await compile(program);
  const { input, conf } = await withProcess((task) => describe(task, bundle));
  return {
    program: {
      kind: "bundle",
      code: inspect ? bundle.withSourceMap(inspect.sourceRoot) : bundle.code,
    },
    defaultName: fileName,
    settings: conf.map(([name, value]) => ({ name, value, source: JOB_CODE })),
    input,
    sources: bundle.sources(fileName),
    diagnose: (failure) => bundle.diagnose(failure),
  };
}

export async function compile({
  kind,
  fileName,
  code,
}: Extract<Program, { code: string }>): Promise<JobBundle> {
  if (kind === "bundle") return new JobBundle(code);
  const { bundleSource } = await import("../compile/bundle.ts");
  return new JobBundle(await bundleSource(fileName, code));
}

async function describe(task: TaskProcess, bundle: JobBundle): Promise<JobDescription> {
  const advice = "Move long work from the top of the file into a setup hook.";
  const message = `The job file did not load within ${LOAD_SECONDS} s. ${advice}`;
  const timer = setTimeout(() => task.stop({ message, isCertain: true }), LOAD_SECONDS * 1000);
  const outcome = await task.describe(bundle.code);
  clearTimeout(timer);
  if (outcome.type === "described") return outcome.description;
  throw new HowdahError(
    "invalidJob",
    outcome.type === "failed"
      ? formatDiagnostic(bundle.diagnose(outcome.failure))
      : `The job file ran out of memory as it loaded. ${advice}`,
  );
}
