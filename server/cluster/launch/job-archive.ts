import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import type { PreparedJob } from "../../engine/plan/prepare-job.ts";
import { zipped, type ZipEntry } from "../../formats/zip.ts";
import { packagePath } from "../../package-root.ts";
import { PLAN_FILE, type NodePlan, type NodeSplit } from "../task/protocol.ts";
import { moduleScript, SCRIPT_FILE, streamingScript, TASK_FILE } from "./task-script.ts";

/** All that the job's tasks need of Howdah, as a zip file. */
export function jobArchive(
  job: PreparedJob,
  splits: readonly NodeSplit[],
  shipsNode: boolean,
): AsyncIterable<Uint8Array> {
  return zipped(entriesOf(job, splits, shipsNode));
}

async function* entriesOf(
  { conf, plan }: PreparedJob,
  splits: readonly NodeSplit[],
  shipsNode: boolean,
): AsyncGenerator<ZipEntry> {
  const { program, records, sideFilesFolder: folder } = plan;
  const sideFiles = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .map((name) => name.replaceAll(path.sep, "/"));
  for (const [index, name] of sideFiles.entries()) {
    yield entryOf(`files/${index}`, contentOf(path.join(folder, name)));
  }
  if (program.kind === "streaming") {
    yield entryOf(SCRIPT_FILE, Buffer.from(streamingScript(program, folder, sideFiles)));
    yield javaClass("HowdahText");
    return;
  }
  const nodePlan: NodePlan = { code: program.code, conf: conf.entries, records, splits };
  yield entryOf(PLAN_FILE, Buffer.from(JSON.stringify(nodePlan)));
  yield entryOf(SCRIPT_FILE, Buffer.from(moduleScript(conf, shipsNode, sideFiles)));
  yield entryOf(TASK_FILE, contentOf(packagePath("dist/cluster", TASK_FILE)));
  yield* ["HowdahPairs", "HowdahFiles"].map(javaClass);
}

function javaClass(name: string): ZipEntry {
  return entryOf(`${name}.class`, contentOf(packagePath("server/cluster/task", `${name}.class`)));
}

function entryOf(name: string, content: ZipEntry["content"]): ZipEntry {
  return { name, content, modificationTime: Date.now(), level: 6 };
}

/** Opened only when it is read, so that its errors have a listener. */
async function* contentOf(file: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(file);
}
