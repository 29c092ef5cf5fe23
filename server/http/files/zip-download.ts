import { Readable } from "node:stream";
import type { FileStatus } from "../../../shared/file-status.ts";
import { baseName, parentPath } from "../../../shared/paths.ts";
import { zipped, type ZipEntry } from "../../formats/zip.ts";
import { ahead } from "../../fs/concurrency.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { pacer } from "../../fs/pacer.ts";
import { fetchIfSmall } from "../../fs/small-files.ts";
import { walk } from "../../fs/walk.ts";
import type { Download } from "./download.ts";

const FILES_AHEAD = 8;
const ALREADY_COMPRESSED = /\.(gz|bz2|zst|snappy|lz4|deflate|zip|jar|parquet|orc|png|jpe?g)$/i;

/** The files and folders at `paths`, each under its own name, as one zip. */
export async function zipDownload(fs: FileSystem, paths: readonly string[]): Promise<Download> {
  const pace = pacer();
  const entries = new Map<string, FileStatus>();
  for (const path of paths) {
    const top = await fs.status(path);
    const topName = freeName(entries, baseName(top.path) || "root");
    for await (const status of walk(fs, top)) {
      const below = status.path.slice(top.path.length).replace(/^(?=[^/])/, "/");
      entries.set(freeName(entries, topName + below), status);
      await pace();
    }
  }
  return {
    fileName: `${baseName(paths.length === 1 ? paths[0] : parentPath(paths[0])) || "root"}.zip`,
    open: () => Readable.from(zipped(entriesOf(fs, entries)), { objectMode: false }),
  };
}

/** A name that no other entry has, and that Windows cannot take for another folder or drive. */
function freeName(taken: ReadonlyMap<string, unknown>, wanted: string): string {
  const safe = wanted.replace(/[\\:]/g, "_");
  let name = safe;
  for (let copy = 2; taken.has(name); copy++) name = `${safe} (${copy})`;
  return name;
}

async function* entriesOf(
  fs: FileSystem,
  entries: ReadonlyMap<string, FileStatus>,
): AsyncGenerator<ZipEntry> {
  const prepare = async ([name, status]: [string, FileStatus]): Promise<ZipEntry> => {
    const { type, modificationTime } = status;
    if (type === "DIRECTORY") return { name: `${name}/`, modificationTime, level: 0 };
    const level = ALREADY_COMPRESSED.test(name) ? 0 : 1;
    return { name, modificationTime, level, content: await fetchIfSmall(fs, status) };
  };
  const pace = pacer();
  for (const [, entry] of ahead(entries, FILES_AHEAD, prepare)) {
    yield await entry;
    await pace();
  }
}
