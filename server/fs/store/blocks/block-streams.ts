import type { FileContent, OpenedFile } from "../../file-system.ts";
import type { Entry, Layout } from "../namespace/inode.ts";
import { checkBlockCount } from "../namespace/limits.ts";
import type { Block } from "./block-map.ts";
import { BlockReader, type LocatedBlock } from "./block-reader.ts";
import { BlockWriter } from "./block-writer.ts";
import { combinedChecksum } from "./combined-checksum.ts";
import type { Healer, HealerParts } from "./healer.ts";
import { spaceOf, volumesInTurn, writeFailure } from "./placement.ts";
import { readInto } from "./replica-io.ts";
import { piecesOf } from "./replicas.ts";

interface StreamParts extends HealerParts {
  readonly healer: Healer;
}

export interface WritePlan extends Layout {
  /** Where in the file the content goes. */
  readonly position: number;
  /** The block that ends there, if the content is to fill it up first. */
  readonly tail?: Block;
}

/** Reads part of a file as it is now, whatever happens to the file before the release. */
export function openReader(
  parts: StreamParts,
  { path, inode }: Entry,
  start: number,
  end: number,
): { reader: BlockReader; blocks: LocatedBlock[]; release: () => void } {
  const blocks = parts.blocks
    .ofFile(inode.id, start, end)
    .map((block) => parts.volumes.locate(block));
  const reader = new BlockReader(
    { path, length: end, blocks },
    { readInto, onSuspect: (id) => parts.healer.examine(id) },
  );
  return { reader, blocks, release: parts.collector.hold(blocks) };
}

export function readBlocks(
  parts: StreamParts,
  entry: Entry,
  start: number,
  end: number,
): OpenedFile {
  const { reader, blocks, release } = openReader(parts, entry, start, end);
  const length = end - start;
  const crc32c = length === entry.inode.length ? () => combinedChecksum(blocks) : undefined;
  return Object.assign(piecesOf(reader, start, end).once("close", release), { length, crc32c });
}

/** Syncs the content to disk as blocks, then runs `commit` in a transaction to put them in a file. */
export async function writeBlocks(
  parts: StreamParts,
  content: FileContent,
  plan: WritePlan,
  commit: (blocks: readonly Block[], end: number) => void,
): Promise<void> {
  const started: Block[] = [];
  const releases: (() => void)[] = [];
  const finished: Promise<Block>[] = [];
  let writer: BlockWriter | undefined;
  let end = plan.position;

  const startBlock = async (): Promise<BlockWriter> => {
    checkBlockCount(end + 1, plan);
    const tail = started.length === 0 && canGrow(parts, plan) ? plan.tail : undefined;
    const block = tail ?? {
      id: parts.blocks.newId(),
      position: end,
      length: 0,
      checksums: "",
      volumes: [],
      damaged: [],
    };
    started.push(block);
    releases.push(parts.collector.hold([block]));
    const candidates = tail
      ? parts.volumes.among(tail.volumes)
      : volumesInTurn(parts.volumes.active, block.id);
    if (candidates.length === 0) throw writeFailure(parts.volumes.active);
    // An orphan from before a crash may have had the same id.
    await parts.collector.removing;
    const opened = new BlockWriter(block);
    await opened.open(candidates, tail ? candidates.length : plan.replication);
    return opened;
  };
  // One block is synced while the next is written.
  const finishBlock = async (full: BlockWriter): Promise<void> => {
    await finished.at(-1);
    writer = undefined;
    finished.push(full.finish());
    finished.at(-1)!.catch(() => {});
  };

  try {
    for await (const bytes of content instanceof Uint8Array ? [content] : content) {
      for (let at = 0; at < bytes.length;) {
        writer ??= await startBlock();
        const piece = bytes.subarray(at, at + plan.blockSize - writer.length);
        await writer.write(piece);
        at += piece.length;
        end += piece.length;
        if (writer.length === plan.blockSize) await finishBlock(writer);
      }
    }
    if (writer) await finishBlock(writer);
    const blocks = await Promise.all(finished);
    await parts.database.write(() => commit(blocks, end));
    for (const block of blocks) parts.healer.review(block, plan.replication);
  } catch (error) {
    await Promise.allSettled(finished);
    await writer?.abort();
    for (const { id } of started) parts.collector.tidy(id);
    throw error;
  } finally {
    for (const release of releases) release();
  }
}

function canGrow({ volumes }: StreamParts, { tail, blockSize }: WritePlan): boolean {
  return (
    !!tail &&
    tail.length < blockSize &&
    volumes.among(tail.volumes).some((volume) => spaceOf(volume)?.remaining)
  );
}
