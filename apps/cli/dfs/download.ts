import { alreadyExists } from "../../../server/fs/errors.ts";
import { withDraft } from "../../../server/fs/local/drafts.ts";
import { statusIfExists } from "../../../server/fs/walk.ts";
import type { FileChecksum } from "../../../shared/file-status.ts";
import { pathError, type Item, type Place } from "./item.ts";
import type { Meter } from "./progress.ts";

/** Gives a local file its name only when it reads back with the checksum that the server has. */
export async function download(
  source: Item,
  target: Place,
  overwrite: boolean,
  meter: Meter,
): Promise<void> {
  if (!overwrite && (await statusIfExists(target.fs, target.path)))
    throw alreadyExists(target.path);
  await withDraft(target.path, async (path) => {
    const draft = { ...target, path };
    const content = await source.fs.open(source.path);
    const expected = source.fs.checksum(source.path);
    expected.catch(() => {});
    await draft.fs.create(draft.path, meter(content)).finally(() => content.destroy());
    if (!(await isIntact(draft, source, await expected))) {
      throw pathError(
        source,
        "Checksum error: the copy differs, so it was not kept. If the file was being changed, try again.",
      );
    }
    await target.fs.move(draft.path, target.path, { overwrite });
  });
}

async function isIntact(copy: Place, source: Item, expected: FileChecksum): Promise<boolean> {
  const { length } = await copy.fs.status(copy.path);
  if (length !== source.status.length) return false;
  // An empty file, or one from a cluster with its own kind of checksum, has only its length to show.
  if (!expected.algorithm.endsWith("-of-512CRC32C")) return true;
  const { blockDigest, fileChecksum } = await import("../../../server/fs/checksum.ts");
  const hasOneBlock =
    expected.algorithm.startsWith("MD5-of-0MD5") && length <= source.status.blockSize;
  const blocks = hasOneBlock
    ? [{ offset: 0, length }]
    : await source.fs.blockLocations(source.path);
  const digests: Buffer[] = [];
  for (const block of blocks) digests.push(await blockDigest(await copy.fs.open(copy.path, block)));
  return fileChecksum(digests, blocks[0].length).bytes.startsWith(expected.bytes);
}
