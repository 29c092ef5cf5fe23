import type { FileSystem } from "../../fs/file-system.ts";
import { statusIfExists } from "../../fs/walk.ts";

/** The path if that is free, else the first of `PATH-2`, `PATH-3`… that is. */
export async function freshPath(
  fs: FileSystem,
  wanted: string,
  isClaimed: (path: string) => boolean = () => false,
): Promise<string> {
  const [, stem, number = "1"] = /^(.*?)(?:-([1-9]\d{0,2}))?$/s.exec(wanted)!;
  for (let path = wanted, next = Number(number) + 1; ; path = `${stem}-${next++}`) {
    if (!isClaimed(path) && !(await statusIfExists(fs, path))) return path;
  }
}
