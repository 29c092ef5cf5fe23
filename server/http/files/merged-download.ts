import { extname } from "node:path/posix";
import { Readable } from "node:stream";
import { HowdahError } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { baseName } from "../../../shared/paths.ts";
import { containerOf, HEAD_BYTES } from "../../formats/container-kind.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { sortByPath } from "../../fs/glob.ts";
import { pacer } from "../../fs/pacer.ts";
import { readWhole } from "../../fs/small-files.ts";
import type { Download } from "./download.ts";

/** A folder's part files end to end, in order. Compressed parts make one compressed file. */
export async function mergedDownload(fs: FileSystem, folder: string): Promise<Download> {
  const parts = sortByPath(await fs.list(folder)).filter(
    ({ path, type }) => type === "FILE" && baseName(path).startsWith("part-"),
  );
  const problem = await whyNotMergeable(fs, parts);
  if (problem) {
    throw new HowdahError("illegalArgument", `${folder} ${problem}. Download it as a zip instead.`);
  }
  async function* content(): AsyncGenerator<Uint8Array> {
    const pace = pacer();
    for (const { path } of parts) {
      yield* await fs.open(path);
      await pace();
    }
  }
  return {
    fileName: (baseName(folder) || "root") + (extname(parts[0].path) || ".txt"),
    length: parts.reduce((sum, { length }) => sum + length, 0),
    open: () => Readable.from(content(), { objectMode: false }),
  };
}

async function whyNotMergeable(
  fs: FileSystem,
  parts: readonly FileStatus[],
): Promise<string | undefined> {
  if (parts.length === 0) return "has no part files";
  const extensions = new Set(parts.map(({ path }) => extname(path)));
  if (extensions.size > 1) return "has part files of more than one kind";
  const head = await readWhole(await fs.open(parts[0].path, { length: HEAD_BYTES }));
  const isContainer = containerOf(head, parts[0].path).kind !== "stream" || extensions.has(".orc");
  return isContainer && parts.length > 1
    ? "has part files that each carry a header, so they cannot be joined"
    : undefined;
}
