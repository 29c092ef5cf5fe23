import { HowdahError } from "../../../shared/errors.ts";
import { parseSize } from "../../../shared/parse-size.ts";
import { isWithin } from "../../../shared/paths.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import type { JobStorage, OutputStage } from "../../fs/job-storage.ts";
import { moveToTrash, restoreFromTrash } from "../../fs/trash.ts";
import { statusIfExists } from "../../fs/walk.ts";
import type { PreparedJob } from "./prepare-job.ts";

/** With `replaces`, an existing output stays until the commit, and then goes to the trash. */
export async function stageOutput(
  storage: JobStorage,
  job: PreparedJob,
  replaces: boolean,
): Promise<OutputStage> {
  const { fs } = storage;
  const { output, conf } = job;
  const layout = {
    replication: conf.number("dfs.replication") || undefined,
    blockSize:
      conf.get("dfs.blocksize") === undefined ? undefined : parseSize(conf.text("dfs.blocksize")),
  };
  if (!replaces || !(await statusIfExists(fs, output))) return storage.stageOutput(output, layout);

  await checkReplaceable(fs, output, [
    ...job.inputs,
    ...job.files.map(({ status }) => status.path),
  ]);
  const stage = await storage.stageOutput(output, { ...layout, replaces });
  return {
    target: stage.target,
    abort: () => stage.abort(),
    async commit(files) {
      const trashed = (await statusIfExists(fs, output)) && (await moveToTrash(fs, output));
      try {
        await stage.commit(files);
      } catch (error) {
        // Another job may have taken the place meanwhile.
        if (trashed && !(await statusIfExists(fs, output)))
          await restoreFromTrash(fs, trashed, output);
        throw error;
      }
    },
  };
}

export async function checkReplaceable(
  fs: FileSystem,
  output: string,
  inputs: readonly string[],
): Promise<void> {
  const refuse = (reason: string): never => {
    throw new HowdahError(
      "invalidJob",
      `${output} ${reason}, so it cannot be replaced. Choose another output.`,
    );
  };
  const held = inputs.find((input) => isWithin(input, output));
  if (held !== undefined) refuse(held === output ? "is an input" : `holds the input ${held}`);
  const trash = await fs.trashRoot(output);
  if (isWithin(trash, output) || isWithin(output, trash)) refuse("holds the trash or lies in it");
}
