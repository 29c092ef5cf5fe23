import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { HowdahError } from "../../../shared/errors.ts";
import type { SideFile } from "../../../shared/job-request.ts";
import type { JobStorage } from "../../fs/job-storage.ts";
import { jobPath } from "./job-paths.ts";

/** Puts a job's side files in the folder where its tasks will work. */
export async function placeSideFiles(
  files: readonly SideFile[],
  folder: string,
  storage: JobStorage,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  const placed = new Set<string>();
  for (const file of files) {
    if (file.name.split("/").some((name) => /^\.{0,2}$|[\\:\0]/.test(name))) {
      throw new HowdahError(
        "invalidJob",
        `"${file.name}" cannot name a side file. Give a plain name, such as shops.csv.`,
      );
    }
    if (placed.has(file.name)) {
      throw new HowdahError(
        "invalidJob",
        `Two side files are named ${file.name}. Rename one, as in -files PATH#NAME.`,
      );
    }
    placed.add(file.name);
    const target = path.join(folder, file.name);
    await mkdir(path.dirname(target), { recursive: true });
    const content =
      "base64" in file
        ? Buffer.from(file.base64, "base64")
        : await storage.fs.open(await jobPath(storage, file.path));
    await writeFile(target, content, { mode: 0o700 });
  }
}
