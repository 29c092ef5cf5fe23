import { HowdahError } from "../../../shared/errors.ts";
import { baseName } from "../../../shared/paths.ts";
import type { CreateOptions, FileContent } from "../file-system.ts";
import { checkConcatenation, checkTruncation } from "../rules.ts";
import { readBlocks, writeBlocks } from "./blocks/block-streams.ts";
import { READ, WRITE } from "./namespace/actor.ts";
import type { Inode, Layout } from "./namespace/inode.ts";
import { checkBlockCount, checkLayout, parseMode } from "./namespace/limits.ts";
import { FILE_MODE, type UserTree } from "./namespace/user-tree.ts";
import type { StoreParts } from "./parts.ts";

// Each change to a file's bytes syncs its blocks first, then shows in one transaction.

export function layoutFor({ defaults }: StoreParts, options: Partial<Layout>): Layout {
  const { blockSize = defaults.blockSize, replication = defaults.replication } = options;
  checkLayout({ blockSize, replication });
  return { blockSize, replication };
}

export async function createFile(
  parts: StoreParts,
  tree: UserTree,
  path: string,
  content: FileContent,
  options: CreateOptions,
): Promise<void> {
  const layout = layoutFor(parts, options);
  const mode = options.permission === undefined ? FILE_MODE : parseMode(options.permission);
  tree.checkCreation(path, options.overwrite);
  checkBlockCount(options.expectedLength ?? 0, layout);
  await writeBlocks(parts, content, { ...layout, position: 0 }, (blocks, length) => {
    const { id, group } = tree.makeRoom(path, options.overwrite);
    const file = parts.inodes.add(
      { owner: tree.actor.name, group, mode, layout, length },
      id,
      baseName(path),
    );
    parts.blocks.put(file.id, blocks);
  });
  if (options.overwrite) parts.collector.chore.request();
}

export function appendToFile(
  parts: StoreParts,
  tree: UserTree,
  path: string,
  content: FileContent,
): Promise<void> {
  const { id } = tree.file(path, WRITE).inode;
  return parts.locks.holding([id], () =>
    extendFile(parts, () => stillThere(parts, id, path), content),
  );
}

/** The caller holds the file's lock. `current` gives the file, or throws if it has gone. */
export function extendFile(
  parts: StoreParts,
  current: () => Inode,
  content: FileContent,
  alsoCommit?: () => void,
): Promise<void> {
  const file = current();
  const [tail] = parts.blocks.ofFile(file.id, file.length - 1);
  return writeBlocks(parts, content, { ...file, position: file.length, tail }, (blocks, end) => {
    parts.inodes.setLength(current(), end);
    parts.blocks.put(file.id, blocks);
    alsoCommit?.();
  });
}

export async function truncateFile(
  parts: StoreParts,
  tree: UserTree,
  path: string,
  length: number,
): Promise<void> {
  const { id } = tree.file(path, WRITE).inode;
  await parts.locks.holding([id], async () => {
    const inode = stillThere(parts, id, path);
    checkTruncation(path, inode.length, length);
    if (length === inode.length) return;
    // The cut block is copied, as readers may hold it and a later append would write over it.
    const [{ position }] = parts.blocks.ofFile(id, length, length + 1);
    const kept = readBlocks(parts, { path, inode }, position, length);
    await writeBlocks(parts, kept, { ...inode, position }, (blocks) => {
      parts.inodes.setLength(stillThere(parts, id, path), length);
      parts.blocks.abandonFrom(id, position);
      parts.blocks.put(id, blocks);
    });
  });
  parts.collector.chore.request();
}

export async function concatenateFiles(
  parts: StoreParts,
  tree: UserTree,
  path: string,
  sources: readonly string[],
): Promise<void> {
  checkConcatenation(path, sources);
  const resolve = (): Inode[] =>
    [tree.file(path, WRITE), ...sources.map((source) => tree.file(source, READ))].map(
      ({ inode }) => inode,
    );
  const ids = resolve().map(({ id }) => id);
  const concatenate = (): void => {
    const files = resolve();
    if (files.some(({ id }, index) => id !== ids[index])) throw gone(path);
    let length = files[0].length;
    for (const file of files.slice(1)) {
      parts.blocks.transfer(file.id, ids[0], length);
      length += file.length;
    }
    for (const source of sources) tree.delete(source);
    parts.inodes.setLength(files[0], length);
  };
  await parts.locks.holding(ids, () => parts.database.write(concatenate));
  reviewReplicas(parts, ids[0]);
  parts.collector.chore.request();
}

export function reviewReplicas({ inodes, blocks, healer }: StoreParts, file: number): void {
  const inode = inodes.get(file);
  if (inode) for (const block of blocks.ofFile(file)) healer.review(block, inode.replication);
}

/** A file that is being changed may be renamed, but not deleted or replaced. */
function stillThere({ inodes }: StoreParts, id: number, path: string): Inode {
  if (inodes.pathOf(id) === undefined) throw gone(path);
  return inodes.get(id)!;
}

function gone(path: string): HowdahError {
  return new HowdahError(
    "fileNotFound",
    `${path} was deleted or replaced while it was being changed.`,
  );
}
