import type { EarlierRun, JobCode, RunFailure } from "../../shared/job-code.ts";
import type { SourceFile } from "../../shared/job-details.ts";
import { parsePathUri } from "../../shared/paths.ts";
import { attemptsOf, type JobReport } from "../../shared/report/job-report.ts";
import { withExampleResolved, type OwnRequest } from "../engine/examples.ts";
import { compile } from "../engine/plan/prepare-program.ts";
import type { JobHistory } from "./job-history.ts";
import type { JobOutputs } from "./job-outputs.ts";

export async function exampleCode(name: string): Promise<JobCode> {
  const { program, files = [] } = await withExampleResolved({
    program: { kind: "example", name },
    inputs: [],
    output: "",
  });
  const sources =
    program.kind === "streaming"
      ? files.flatMap((file) =>
          "base64" in file
            ? { name: file.name, text: Buffer.from(file.base64, "base64").toString() }
            : [],
        )
      : [{ name: program.fileName, text: program.code }];
  return editable(program, sources);
}

/** The code is as it ran, even if its stored file or its example has changed since. */
export async function earlierRun(
  history: JobHistory,
  outputs: JobOutputs,
  id: string,
): Promise<EarlierRun> {
  const asked = history.request(id);
  const { program, files = [] } = await withExampleResolved(asked);
  const report = await history.report(id);
  const code = await editable(program, history.details(id).sources);
  const scripts = program.kind === "streaming" ? code.sources.map(({ name }) => name) : [];
  return {
    code,
    inputs: report.inputs.map((input) => parsePathUri(input).path),
    output: parsePathUri(await outputs.freshPath(id)).path,
    settings: asked.conf ?? [],
    sideFiles: files.filter(({ name }) => !scripts.includes(name)),
    failure: failureOf(report),
  };
}

async function editable(
  program: OwnRequest["program"],
  sources: readonly SourceFile[],
): Promise<JobCode> {
  // A script that is not UTF-8 stays a side file, since editing it as text would damage it.
  if (program.kind === "streaming")
    return { program, sources: sources.filter(({ text }) => !text.includes("\uFFFD")) };
  // The command bundles every job, even one that imports nothing.
  const [{ name: fileName, text: code }] = sources;
  const needsBundle =
    program.kind === "bundle" &&
    !(await compile({ kind: "source", fileName, code }).then(Boolean, () => false));
  return { program: needsBundle ? program : { kind: "source" }, sources };
}

function failureOf(report: JobReport): RunFailure | undefined {
  const { id, state, diagnostic } = report;
  if (state !== "FAILED" || !diagnostic) return undefined;
  const { record } = diagnostic;
  if (!record) return { jobId: id, diagnostic };
  const { file, offset } = record;
  const attempt = attemptsOf(report).find(
    (each) => each.diagnostic?.record?.file === file && each.diagnostic.record.offset === offset,
  );
  const splitStart = attempt?.input?.find(({ path }) => path === file)?.start;
  return { jobId: id, diagnostic, start: { file, offset, splitStart: splitStart ?? 0 } };
}
