import type { Readable } from "node:stream";
import type { FileStatus } from "../../shared/file-status.ts";
import type { FileContent, FileSystem } from "./file-system.ts";

/** Up to this size, the cost of a file is that of its streams and requests, not of its bytes. */
export const SMALL_FILE_BYTES: number = 256 * 1024;

/** A small file is fetched now, so that many can be at once. Any other waits until it is read. */
export async function fetchIfSmall(
  fs: FileSystem,
  { path, length }: FileStatus,
): Promise<FileContent> {
  if (length <= SMALL_FILE_BYTES) return readWhole(await fs.open(path));
  return (async function* () {
    yield* await fs.open(path);
  })();
}

/** Several times as fast as Node's `buffer`, which goes by way of a Blob. */
export function readWhole(content: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    content.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
    content.on("end", () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
    content.on("close", () => content.readableEnded || reject(new Error("Premature close")));
  });
}
