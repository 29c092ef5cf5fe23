// What the user can do to files, each with its word of confirmation and its way back.
import type { FileStatus } from "../../../../shared/file-status.ts";
import { baseName, joinPath, parentPath } from "../../../../shared/paths.ts";
import * as api from "../../lib/files/api.ts";
import { formatCount } from "../../lib/format.ts";
import { saveUrl } from "../../lib/save.ts";
import { serverUrl } from "../../lib/server-url.ts";
import { toast } from "../../ui/toast.tsx";
import { changeInBatches } from "./batch.ts";

const COPY_STEPS = 20;
const LEAST_COPIES = 8;

type Items = readonly Pick<FileStatus, "path">[];

/** "notes.txt", or "3 items". */
export function describe(items: Items): string {
  return items.length === 1 ? baseName(items[0].path) : formatCount(items.length, "item");
}

/** Search results can hold a folder and things in it, which go wherever it goes. */
function outermost(items: Items): Items {
  const paths = new Set(items.map(({ path }) => path));
  const isInside = (path: string): boolean =>
    path !== "/" && (paths.has(parentPath(path)) || isInside(parentPath(path)));
  return items.filter(({ path }) => !isInside(path));
}

function pathsOf(items: Items): string[] {
  return outermost(items).map(({ path }) => path);
}

function describeChanged(moves: readonly api.Move[]): string {
  return describe(moves.map(({ from }) => ({ path: from })));
}

function offerUndo(message: string, moves: readonly api.Move[]): void {
  const run = (): Promise<void> =>
    changeInBatches(
      moves.map(({ from, to }) => ({ from: to, to: from })),
      api.move,
    );
  toast(message, { action: { label: "Undo", run } });
}

export function rename(from: string, to: string): Promise<void> {
  return changeInBatches([{ from, to }], api.move, (moves) =>
    offerUndo(`Renamed to ${baseName(to)}`, moves),
  );
}

export function moveInto(items: Items, folder: string): Promise<void> {
  const wanted = pathsOf(items)
    .map((from) => ({ from, to: joinPath(folder, baseName(from)) }))
    .filter(({ from, to }) => from !== to);
  return changeInBatches(wanted, api.move, (moves) =>
    offerUndo(`Moved ${describeChanged(moves)} to ${folder}`, moves),
  );
}

/** A copy can take long, so it goes in enough requests for its progress to show. */
function copyBatchSize({ length }: Items): number {
  return Math.min(api.MAX_ROWS, Math.max(LEAST_COPIES, Math.ceil(length / COPY_STEPS)));
}

export function copyInto(items: Items, folder: string): Promise<void> {
  return changeInBatches(
    pathsOf(items),
    (paths) => api.copyInto(paths, folder, { keepBoth: true }),
    (copies) =>
      toast(
        copies.length === 1
          ? `Copied to ${copies[0].to}`
          : `Copied ${describeChanged(copies)} to ${folder}`,
      ),
    copyBatchSize(items),
  );
}

/** From the embedded store to the cluster, or the reverse. */
export function copyAcross(items: Items, folder: string, place: string): Promise<void> {
  return changeInBatches(
    pathsOf(items),
    (paths) => api.copyInto(paths, folder, { across: true }),
    (copies) => toast(`Copied ${describeChanged(copies)} to ${folder} on ${place}`),
    copyBatchSize(items),
  );
}

export function moveToTrash(items: Items): Promise<void> {
  return changeInBatches(pathsOf(items), api.moveToTrash, (moves) => {
    const run = (): Promise<void> =>
      changeInBatches(
        moves.map(({ to }) => to),
        api.restore,
      );
    toast(`Moved ${describeChanged(moves)} to the trash`, { action: { label: "Undo", run } });
  });
}

export function restore(items: Items): Promise<void> {
  return changeInBatches(pathsOf(items), api.restore, (moves) =>
    toast(`Restored ${moves.length === 1 ? moves[0].to : describeChanged(moves)}`),
  );
}

export function deleteForGood(items: Items): Promise<void> {
  return changeInBatches(pathsOf(items), api.remove, (deleted) =>
    toast(`Deleted ${describeChanged(deleted)}`),
  );
}

export async function download(items: readonly FileStatus[]): Promise<void> {
  const [first] = items;
  if (items.length === 1 && first.type === "FILE")
    saveUrl(serverUrl(api.contentUrl(first.path)), baseName(first.path));
  else saveUrl(serverUrl(await api.prepareZip(pathsOf(items))));
}

export async function downloadMerged(folder: string): Promise<void> {
  saveUrl(serverUrl(await api.prepareMerged(folder)));
}

/** `items` and everything below them, each folder after what is in it. */
export async function withDescendants(items: readonly FileStatus[]): Promise<FileStatus[]> {
  const found: FileStatus[][] = [];
  for (const { path, type } of items) {
    if (type === "DIRECTORY") found.push(await withDescendants(await api.listAll(path)));
  }
  return [...found.flat(), ...items];
}
