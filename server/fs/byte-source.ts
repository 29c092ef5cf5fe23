import type { ByteSource } from "../../shared/bytes.ts";
import type { FileStatus } from "../../shared/file-status.ts";
import type { FileSystem } from "./file-system.ts";
import { readWhole } from "./small-files.ts";

/** A file on any FileSystem, for the readers in formats/. Each read opens it anew. */
export function byteSourceOf(
  fs: FileSystem,
  file: Pick<FileStatus, "path" | "length">,
): ByteSource {
  return {
    length: file.length,
    async read(offset, wanted) {
      const length = Math.min(wanted, file.length - offset);
      if (length <= 0) return new Uint8Array(0);
      return readWhole(await fs.open(file.path, { offset, length }));
    },
  };
}
