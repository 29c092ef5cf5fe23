import { statusIfExists } from "../../../server/fs/walk.ts";
import { baseName, parentPath } from "../../../shared/paths.ts";
import {
  childPlace,
  isFolder,
  NO_SUCH_FILE,
  NOT_A_DIRECTORY,
  pathError,
  type Item,
  type Place,
} from "./item.ts";
import type { Shell, Side } from "./shell.ts";

export interface Move {
  readonly source: Item;
  readonly target: Place;
}

/** Pairs each source with its new place. The last operand is the destination, if there are two. */
export async function planMoves(
  shell: Shell,
  operands: readonly string[],
  from: Side,
  to: Side,
): Promise<Move[]> {
  const typed = operands.length > 1 ? operands.at(-1)! : ".";
  const sources = await shell.gather(operands.length > 1 ? operands.slice(0, -1) : operands, from);
  if (sources.length === 0) return [];
  const destination = await findDestination(shell, typed, to);
  if (isFolder(destination)) {
    return sources.map((source) => ({
      source,
      target: childPlace(destination, baseName(source.path)),
    }));
  }
  if (sources.length > 1 || typed.endsWith("/")) {
    throw pathError(destination, destination.status ? NOT_A_DIRECTORY : NO_SUCH_FILE);
  }
  await requireParent(destination);
  return [{ source: sources[0], target: destination }];
}

export async function requireParent(place: Place): Promise<void> {
  const parent = await statusIfExists(place.fs, parentPath(place.path));
  if (parent?.type !== "DIRECTORY")
    throw pathError(place, `${NO_SUCH_FILE}: \`${place.uri}${place.path}'`);
}

async function findDestination(shell: Shell, typed: string, side: Side): Promise<Place> {
  const place = await shell.locate(typed, side);
  const matches = place.status || !/[*?]/.test(typed) ? [] : await shell.expand(typed, side);
  if (matches.length > 1) throw pathError(place, "Too many matches");
  return matches[0] ?? place;
}
