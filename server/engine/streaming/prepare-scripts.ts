import { readFile, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import type { SourceFile } from "../../../shared/job-details.ts";
import type { StreamingProgram } from "../../../shared/job-request.ts";
import { resolveCommand, splitCommand } from "./command.ts";
import { commandOf } from "./stages.ts";

const MAX_SCRIPT_BYTES = 2 ** 20;
const SCRIPT_NAME = /\.(py|sh|bash|js|pl|rb|r|awk)$/i;

/** Checks that each command can start, and mends the job's copies of scripts saved on Windows. */
export async function prepareScripts(
  program: StreamingProgram,
  folder: string,
  runsHere = true,
): Promise<SourceFile[]> {
  const commands = (["mapper", "combiner", "reducer"] as const).flatMap(
    (stage) => commandOf(program, stage) ?? [],
  );
  const sources: SourceFile[] = [];
  for (const name of new Set(
    commands.flatMap(splitCommand).map((word) => path.posix.normalize(word)),
  )) {
    const file = path.resolve(folder, name);
    const status = file.startsWith(folder + path.sep) && (await stat(file).catch(() => undefined));
    if (!status || !status.isFile() || status.size > MAX_SCRIPT_BYTES) continue;
    // Latin-1 keeps every other byte as it is, whatever the script's encoding.
    const saved = await readFile(file, "latin1");
    const mended = saved.replace(/^\xef\xbb\xbf/, "").replaceAll("\r\n", "\n");
    if (!mended.startsWith("#!") && !SCRIPT_NAME.test(name)) continue;
    if (mended !== saved) await writeFile(file, mended, "latin1");
    sources.push({ name, text: Buffer.from(mended, "latin1").toString() });
  }
  if (runsHere) for (const command of commands) resolveCommand(command, folder);
  return sources;
}
