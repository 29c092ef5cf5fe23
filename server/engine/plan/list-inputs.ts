import { HowdahError, isErrorKind } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { hasWildcard } from "../../../shared/glob-pattern.ts";
import { baseName } from "../../../shared/paths.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { glob } from "../../fs/glob.ts";
import { nameOrder } from "../../fs/name-order.ts";
import { statusIfExists } from "../../fs/walk.ts";
import type { JobConf } from "../conf/job-conf.ts";

const isVisible = ({ path }: FileStatus): boolean => !/^[_.]/.test(baseName(path));

/** The files that a job reads, found as Hadoop's FileInputFormat finds them. */
export async function listInputs(
  fs: FileSystem,
  inputs: readonly string[],
  conf: JobConf,
): Promise<FileStatus[]> {
  const isRecursive = conf.flag("mapreduce.input.fileinputformat.input.dir.recursive");
  const skipsFolders = conf.flag(
    "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs",
  );
  const files: FileStatus[] = [];
  const add = async (status: FileStatus, isInsideInput: boolean): Promise<void> => {
    if (status.type === "FILE") {
      files.push(status);
    } else if (!isInsideInput || isRecursive) {
      for (const child of inHdfsOrder(await fs.list(status.path))) {
        if (isVisible(child)) await add(child, true);
      }
    } else if (!skipsFolders) {
      throw new HowdahError(
        "invalidInput",
        `Not a file: ${status.path}. To read folders inside an input, set mapreduce.input.fileinputformat.input.dir.recursive=true.`,
      );
    }
  };
  for (const input of inputs) for (const match of await matches(fs, input)) await add(match, false);
  return files;
}

async function matches(fs: FileSystem, input: string): Promise<FileStatus[]> {
  // A name such as "report[1].txt" means itself before it means a pattern.
  const literal = await statusIfExists(fs, input).catch((error: unknown) => {
    if (hasWildcard(input) && isErrorKind(error, "invalidPath")) return undefined;
    throw error;
  });
  const found = literal ? [literal] : await glob(fs, input);
  const visible = found.filter(isVisible);
  if (visible.length > 0) return visible;
  let problem = `Input path does not exist: ${input}. Check the path, or upload the files first.`;
  if (hasWildcard(input)) problem = `Input pattern ${input} matches 0 files. Check the pattern.`;
  if (found.length > 0) {
    problem = `Input ${input} has only names that start with _ or a dot, which jobs skip. Rename them.`;
  }
  throw new HowdahError("invalidInput", problem);
}

/** By signed bytes, on every kind of storage, so that tasks are numbered alike everywhere. */
function inHdfsOrder(children: readonly FileStatus[]): FileStatus[] {
  return children
    .map((status) => ({ status, key: nameOrder(status.path) }))
    .sort((first, second) => Buffer.compare(first.key, second.key))
    .map(({ status }) => status);
}
