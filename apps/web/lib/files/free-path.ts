import { baseName, joinPath, parentPath } from "../../../../shared/paths.ts";
import { getStatus } from "./api.ts";

/** `path` if nothing is there, else the first free one of `notes-2.txt`, `notes-3.txt`, … */
export async function freePath(path: string): Promise<string> {
  // The extension stays last, because Hadoop picks a codec by it.
  const [, stem, extension] = /^(.+?)((?:\.[a-z]\w*)*)$/is.exec(baseName(path))!;
  let candidate = path;
  for (let number = 2; await getStatus(candidate); number++) {
    candidate = joinPath(parentPath(path), `${stem}-${number}${extension}`);
  }
  return candidate;
}
