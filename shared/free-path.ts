import { baseName, joinPath, parentPath } from "./paths.ts";

/** `path` if nothing is there, else a free one of `notes-2.txt`, `notes-3.txt`, … that follows a taken one. */
export async function freePath(
  path: string,
  isTaken: (path: string) => Promise<boolean>,
): Promise<string> {
  // The extension stays last, because Hadoop picks a codec by it.
  const [, stem, extension] = /^(.+?)((?:\.[a-z]\w*)*)$/is.exec(baseName(path))!;
  const numbered = (number: number): string =>
    number === 1 ? path : joinPath(parentPath(path), `${stem}-${number}${extension}`);
  // Doubling, then halving: each look is a request, and a job may have run a thousand times.
  let [taken, free] = [0, Infinity];
  while (free - taken > 1) {
    const number = free === Infinity ? Math.max(1, 2 * taken) : Math.floor((taken + free) / 2);
    if (await isTaken(numbered(number))) taken = number;
    else free = number;
  }
  return numbered(free);
}
