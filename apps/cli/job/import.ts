import { buffer } from "node:stream/consumers";
import { fileNotFound } from "../../../server/fs/errors.ts";
import { glob } from "../../../server/fs/glob.ts";
import { LocalFileSystem } from "../../../server/fs/local/local-file-system.ts";
import { fromNativePath } from "../../../server/fs/local/native-path.ts";
import { statusIfExists } from "../../../server/fs/walk.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { IMPORT_URL, type ImportResult, MAX_IMPORT_MIB } from "../../../shared/job-import.ts";
import { baseName } from "../../../shared/paths.ts";
import { printable } from "../../../shared/printable.ts";
import { requestJson } from "../../client/api.ts";
import type { Connection } from "../../client/connection.ts";

const disk = new LocalFileSystem();

/** `howdah job -import FILE...`. Gives the exit code. */
export async function importJobs(
  connection: Connection,
  names: readonly string[],
): Promise<number> {
  const files = (await Promise.all(names.map(filesNamed))).flat();
  if (files.reduce((sum, { length }) => sum + length, 0) > MAX_IMPORT_MIB * 2 ** 20) {
    throw new HowdahError("illegalArgument", `Import at most ${MAX_IMPORT_MIB} MiB at once.`);
  }
  const form = new FormData();
  for (const { path } of files) {
    form.append("file", new File([await buffer(await disk.open(path))], baseName(path)));
  }
  const encoded = new Response(form);
  const { jobs, refusals } = await requestJson<ImportResult>(connection, IMPORT_URL, {
    contentType: encoded.headers.get("Content-Type")!,
    body: new Uint8Array(await encoded.arrayBuffer()),
  });
  for (const { id, name, state } of jobs) {
    console.log(
      printable(`Imported ${id} (${name}, ${state}): ${connection.url}/jobhistory/job/${id}`),
    );
  }
  for (const refusal of refusals) console.error(printable(refusal));
  return refusals.length > 0 ? 1 : 0;
}

/** Windows' shells leave wildcards to the program. */
async function filesNamed(name: string): Promise<FileStatus[]> {
  const path = fromNativePath(name);
  const exact = await statusIfExists(disk, path);
  const files = exact ? [exact] : await glob(disk, path);
  if (files.length === 0) throw fileNotFound(name);
  return files;
}
