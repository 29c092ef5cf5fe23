import { blockDigest, fileChecksum } from "../../../server/fs/checksum.ts";
import { crc32c } from "../../../server/fs/crc32c.ts";
import { alreadyExists } from "../../../server/fs/errors.ts";
import type { OpenedFile } from "../../../server/fs/file-system.ts";
import { withDraft } from "../../../server/fs/local/drafts.ts";
import { statusIfExists } from "../../../server/fs/walk.ts";
import type { HowdahError } from "../../../shared/errors.ts";
import type { FileChecksum } from "../../../shared/file-status.ts";
import { pathError, type Item, type Place } from "./item.ts";
import type { Meter } from "./progress.ts";

/** Gives a local file its name only when its bytes have the checksum that the server has. */
export async function download(
  source: Item,
  target: Place,
  overwrite: boolean,
  meter: Meter,
): Promise<void> {
  const content = await source.fs.open(source.path);
  try {
    if (content.crc32c) {
      await target.fs.create(target.path, meter(verified(content, source)), { overwrite });
    } else {
      await keepIfIntact(source, meter(content), target, overwrite);
    }
  } finally {
    content.destroy();
  }
}

/** Howdah sends a checksum along with the bytes. */
async function* verified(content: OpenedFile, source: Item): AsyncGenerator<Uint8Array> {
  let crc = 0;
  for await (const bytes of content as AsyncIterable<Buffer>) {
    crc = crc32c(bytes, crc);
    yield bytes;
  }
  if (crc !== content.crc32c!()) throw mismatch(source);
}

/** HDFS has to be asked for its checksum, which depends on where the blocks end. */
async function keepIfIntact(
  source: Item,
  content: AsyncIterable<Uint8Array>,
  target: Place,
  overwrite: boolean,
): Promise<void> {
  if (!overwrite && (await statusIfExists(target.fs, target.path)))
    throw alreadyExists(target.path);
  await withDraft(target.path, async (path) => {
    const expected = source.fs.checksum(source.path);
    expected.catch(() => {});
    await target.fs.create(path, content);
    if (!(await isIntact({ ...target, path }, source, await expected))) throw mismatch(source);
    await target.fs.move(path, target.path, { overwrite });
  });
}

async function isIntact(copy: Place, source: Item, expected: FileChecksum): Promise<boolean> {
  const { length } = await copy.fs.status(copy.path);
  if (length !== source.status.length) return false;
  // An empty file, or one from a cluster with its own kind of checksum, has only its length to show.
  if (!expected.algorithm.endsWith("-of-512CRC32C")) return true;
  const hasOneBlock =
    expected.algorithm.startsWith("MD5-of-0MD5") && length <= source.status.blockSize;
  const blocks = hasOneBlock
    ? [{ offset: 0, length }]
    : await source.fs.blockLocations(source.path);
  const digests: Buffer[] = [];
  for (const block of blocks) digests.push(await blockDigest(await copy.fs.open(copy.path, block)));
  return fileChecksum(digests, blocks[0].length).bytes.startsWith(expected.bytes);
}

function mismatch(source: Item): HowdahError {
  return pathError(
    source,
    "Checksum error: the copy differs, so it was not kept. If the file was being changed, try again.",
  );
}
