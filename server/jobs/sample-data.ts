import { readdir, readFile } from "node:fs/promises";
import { isErrorKind } from "../../shared/errors.ts";
import type { JobRequest } from "../../shared/job-request.ts";
import { baseName, joinPath, parentPath } from "../../shared/paths.ts";
import { findExample } from "../engine/examples.ts";
import { freshPath } from "../engine/plan/fresh-path.ts";
import type { FileSystem } from "../fs/file-system.ts";
import { packagePath } from "../package-root.ts";

/** Stores an example's sample data in the user's home, and gives the request that runs it. */
export async function storeSample(fs: FileSystem, name: string): Promise<JobRequest> {
  const { sampleInputs, sampleSideFiles, parameters } = findExample(name);
  const home = await fs.workingDirectory();
  const stored = (sample: string): string => joinPath(home, "samples", sample);
  for (const folder of [...sampleInputs, ...sampleSideFiles.map(parentPath)]) {
    for (const file of await readdir(packagePath("examples/data", folder))) {
      const content = await readFile(packagePath("examples/data", folder, file));
      await fs.create(joinPath(stored(folder), file), content).catch((error: unknown) => {
        // The user may have edited it since.
        if (!isErrorKind(error, "alreadyExists")) throw error;
      });
    }
  }
  return {
    program: { kind: "example", name },
    inputs: sampleInputs.map(stored),
    output: await freshPath(fs, joinPath(home, "output", name)),
    conf: parameters.map((parameter) => ({ name: parameter.name, value: parameter.sample })),
    files: sampleSideFiles.map((file) => ({ name: baseName(file), path: stored(file) })),
  };
}
