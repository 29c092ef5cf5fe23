import { HowdahError } from "../../../shared/errors.ts";
import type { JobRequest, SideFile } from "../../../shared/job-request.ts";
import type { Preflight } from "../../../shared/replay.ts";
import type { JobStorage } from "../../fs/job-storage.ts";
import { statusIfExists } from "../../fs/walk.ts";
import { inputFormatOf } from "../conf/io-formats.ts";
import type { JobConf } from "../conf/job-conf.ts";
import { withExampleResolved } from "../examples.ts";
import { prepareScripts } from "../streaming/prepare-scripts.ts";
import { freshPath } from "./fresh-path.ts";
import { jobPath } from "./job-paths.ts";
import { listInputs } from "./list-inputs.ts";
import { checkReplaceable } from "./output.ts";
import { checkedConf, makeScratchFolder, type Planning } from "./prepare-job.ts";
import { compile } from "./prepare-program.ts";
import { placeSideFiles } from "./side-files.ts";
import { planSplits } from "./splits.ts";

const LARGEST_SCRIPT = 2 ** 20;

type Refusal = Preflight["refusals"][number];

/** Finds every reason for refusal that shows without running the job's code. */
export async function preflight(asked: JobRequest, planning: Planning): Promise<Preflight> {
  const { storage } = planning;
  const refusals: Refusal[] = [];
  const trying = async <Result>(
    about: Refusal["about"],
    work: () => Result | Promise<Result>,
  ): Promise<Result | undefined> => {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof HowdahError)) throw error;
      refusals.push({ about, message: error.message });
      return undefined;
    }
  };

  const request = await trying("program", () => withExampleResolved(asked));
  if (!request) return { refusals, notes: [] };
  const { program } = request;
  const isStreaming = program.kind === "streaming";
  const { sideFilesFolder } = await makeScratchFolder(planning);
  await trying("files", async () =>
    placeSideFiles(await smallOnes(request.files ?? [], storage), sideFilesFolder, storage),
  );
  await trying<unknown>("program", () =>
    isStreaming
      ? prepareScripts(program, sideFilesFolder, !planning.isForCluster)
      : compile(program),
  );

  const checked = await trying("conf", () => checkedConf(isStreaming, request.conf ?? []));
  const { conf, configuration } = checked ?? checkedConf(isStreaming, []);
  const read: string[] = [];
  const input = await trying("inputs", () =>
    measureInput(request.inputs, conf, isStreaming, planning, read),
  );

  let existingOutput: Preflight["existingOutput"];
  await trying("output", async () => {
    const output = await jobPath(storage, request.output);
    if (await statusIfExists(storage.fs, output)) {
      const replaceable = checkReplaceable(storage.fs, output, read);
      const canReplace = await replaceable.then(
        () => true,
        () => false,
      );
      existingOutput = { freshPath: await freshPath(storage.fs, output), canReplace };
      if (request.replace) return replaceable;
    }
    return (await storage.stageOutput(output)).abort();
  });
  const notes = configuration.flatMap(({ name, note }) => (note ? [{ name, note }] : []));
  return { input, refusals, notes, existingOutput };
}

/** Adds the paths that the job would read to `read`. */
async function measureInput(
  typed: readonly string[],
  conf: JobConf,
  isStreaming: boolean,
  { storage, defer, openInput }: Planning,
  read: string[],
): Promise<Preflight["input"]> {
  const inputs = await Promise.all(typed.map((input) => jobPath(storage, input)));
  read.push(...inputs);
  const files = await listInputs(storage.fs, inputs, conf);
  for (const { path } of files) read.push(path);
  const pinned = await storage.pin(files);
  defer(() => pinned.release());
  const located = files.map((status, index) => ({ status, location: pinned.locations[index] }));
  const splits = await planSplits(
    located,
    { ...inputFormatOf(conf), heedsMapsHint: isStreaming },
    conf,
    openInput,
  );
  return {
    files: files.length,
    bytes: files.reduce((sum, { length }) => sum + length, 0),
    splits: splits.length,
  };
}

/** Only a script needs to be looked into, so large stored files are not copied at each keystroke. */
async function smallOnes(files: readonly SideFile[], storage: JobStorage): Promise<SideFile[]> {
  const small: SideFile[] = [];
  for (const file of files) {
    const length =
      "path" in file ? (await storage.fs.status(await jobPath(storage, file.path))).length : 0;
    small.push(length <= LARGEST_SCRIPT ? file : { name: file.name, base64: "" });
  }
  return small;
}
