import { readdir } from "node:fs/promises";
import path from "node:path";
import type { Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { PreparedJob } from "../../engine/plan/prepare-job.ts";
import { packagePath } from "../../package-root.ts";
import { PLAN_FILE, type NodePlan, type NodeSplit } from "../task/protocol.ts";
import { moduleScript, SCRIPT_FILE, streamingScript, TASK_FILE } from "./task-script.ts";

/** All that the job's tasks need of Howdah, as a zip file. */
export async function jobArchive(
  { conf, plan }: PreparedJob,
  splits: readonly NodeSplit[],
  shipsNode: boolean,
): Promise<Readable> {
  const { program, records, sideFilesFolder: folder } = plan;
  const zip = new ZipFile();
  const sideFiles = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .map((name) => name.replaceAll(path.sep, "/"));
  sideFiles.forEach((name, index) => zip.addFile(path.join(folder, name), `files/${index}`));
  if (program.kind === "streaming") {
    zip.addBuffer(Buffer.from(streamingScript(program, folder, sideFiles)), SCRIPT_FILE);
  } else {
    const nodePlan: NodePlan = { code: program.code, conf: conf.entries, records, splits };
    zip.addBuffer(Buffer.from(JSON.stringify(nodePlan)), PLAN_FILE);
    zip.addBuffer(Buffer.from(moduleScript(conf, shipsNode, sideFiles)), SCRIPT_FILE);
    for (const name of [TASK_FILE, "HowdahFiles.class"]) {
      zip.addFile(packagePath("dist/cluster", name), name);
    }
  }
  const content = zip.outputStream as Readable;
  zip.on("error", (error: Error) => content.destroy(error));
  zip.end();
  return content;
}
