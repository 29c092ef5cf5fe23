import type { Readable } from "node:stream";
import type { ZipFile } from "yazl";
import type { FileStatus } from "../../../shared/file-status.ts";
import { baseName, parentPath } from "../../../shared/paths.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { walk } from "../../fs/walk.ts";
import type { Download } from "./download.ts";

const ALREADY_COMPRESSED = /\.(gz|bz2|zst|snappy|lz4|deflate|zip|jar|parquet|orc|png|jpe?g)$/i;

/** The files and folders at `paths`, each under its own name, as one zip. */
export async function zipDownload(fs: FileSystem, paths: readonly string[]): Promise<Download> {
  const { ZipFile } = await import("yazl");
  const entries = new Map<string, FileStatus>();
  for (const path of paths) {
    const top = await fs.status(path);
    const topName = freeName(entries, baseName(top.path) || "root");
    for await (const status of walk(fs, top)) {
      const below = status.path.slice(top.path.length).replace(/^(?=[^/])/, "/");
      entries.set(freeName(entries, topName + below), status);
    }
  }
  return {
    fileName: `${baseName(paths.length === 1 ? paths[0] : parentPath(paths[0])) || "root"}.zip`,
    open: () => fillZip(new ZipFile(), fs, entries),
  };
}

/** A name that no other entry has, and that Windows cannot take for another folder or drive. */
function freeName(taken: ReadonlyMap<string, unknown>, wanted: string): string {
  const safe = wanted.replace(/[\\:]/g, "_");
  let name = safe;
  for (let copy = 2; taken.has(name); copy++) name = `${safe} (${copy})`;
  return name;
}

function fillZip(zip: ZipFile, fs: FileSystem, entries: ReadonlyMap<string, FileStatus>): Readable {
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  let reading: Readable | undefined;
  zip.on("error", fail);
  output.on("close", () => reading?.destroy());

  for (const [name, { path, type, modificationTime }] of entries) {
    const mtime = new Date(modificationTime);
    if (type === "DIRECTORY") {
      zip.addEmptyDirectory(name, { mtime });
      continue;
    }
    const compressionLevel = ALREADY_COMPRESSED.test(name) ? 0 : 1;
    zip.addReadStreamLazy(name, { mtime, compressionLevel }, (provide) => {
      fs.open(path).then((content) => {
        reading = content.on("error", fail);
        if (output.destroyed) content.destroy();
        else provide(null, content);
      }, fail);
    });
  }
  zip.end();
  return output;
}
