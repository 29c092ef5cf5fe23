import { expunge, moveToTrash, TRASH_INTERVAL_MS } from "../../../server/fs/trash.ts";
import { statusIfExists } from "../../../server/fs/walk.ts";
import { HowdahError, isErrorKind } from "../../../shared/errors.ts";
import { parentPath } from "../../../shared/paths.ts";
import { parseCount, type DfsCommands } from "./command.ts";
import { planMoves, requireParent, type Move } from "./destination.ts";
import {
  FILE_EXISTS,
  IS_A_DIRECTORY,
  isFolder,
  NO_SUCH_FILE,
  NOT_A_DIRECTORY,
  pathError,
  requireFile,
  type Item,
  type Place,
} from "./item.ts";
import { LOCAL } from "./mounts.ts";
import type { Shell } from "./shell.ts";

export const ARRANGING: DfsCommands = {
  mkdir: {
    usage: "[-p] <path> ...",
    summary: "Make folders; -p makes missing parents, and accepts a folder that exists",
    operands: [1],
    run: (shell, args) =>
      eachPlace(shell, args.operands, async (place) => {
        if (place.status && !isFolder(place)) throw pathError(place, NOT_A_DIRECTORY);
        if (place.status && !args.has("p")) throw pathError(place, FILE_EXISTS);
        const parent = parentPath(place.path);
        if (!args.has("p") && !(await statusIfExists(place.fs, parent)))
          throw pathError({ shown: place.uri + parent }, NO_SUCH_FILE);
        await place.fs.mkdirs(place.path);
      }),
  },
  touchz: {
    usage: "<path> ...",
    summary: "Make empty files",
    operands: [1],
    run: (shell, { operands }) =>
      eachPlace(shell, operands, async (place) => {
        if (isFolder(place)) throw pathError(place, IS_A_DIRECTORY);
        if (place.status?.length) throw pathError(place, "Not a zero-length file");
        await touch(shell, place);
      }),
  },
  touch: {
    usage: "[-c] <path> ...",
    summary: "Set times to now, and make the files that are missing unless -c is given",
    operands: [1],
    run: (shell, args) =>
      eachPlace(
        shell,
        args.operands,
        async (place) => (place.status || !args.has("c")) && touch(shell, place),
      ),
  },
  mv: {
    usage: "<src> ... <dst>",
    summary: "Rename, or move into a folder",
    operands: [2],
    async run(shell, { operands }) {
      await shell.together(await planMoves(shell, operands, "default", "default"), rename);
    },
  },
  rm: {
    usage: "[-f] [-r|-R] [-skipTrash] [-safely] <src> ...",
    summary: "Move files to the trash, or delete them for good with -skipTrash; -r takes folders",
    operands: [1],
    async run(shell, args) {
      const takesFolders = args.has("r") || args.has("R");
      const remove = async (item: Item): Promise<string> =>
        discard(shell, takesFolders ? item : requireFile(item), args.has("skipTrash"));
      for (const typed of args.operands) {
        await shell.attempt(async () =>
          shell.together(
            await (args.has("f") ? shell.expand(typed) : shell.gather([typed])),
            remove,
          ),
        );
      }
    },
  },
  rmdir: {
    usage: "[--ignore-fail-on-non-empty] <dir> ...",
    summary: "Delete empty folders",
    operands: [1],
    async run(shell, args) {
      // One at a time, as in `-rmdir a/b a`.
      for (const item of await shell.gather(args.operands)) {
        await shell.attempt(() => removeFolder(item, args.has("-ignore-fail-on-non-empty")));
      }
    },
  },
  expunge: {
    usage: "[-immediate]",
    summary: "Delete old checkpoints of the trash and make a new one; -immediate empties it",
    operands: [0, 0],
    async run(shell, args) {
      const { fs } = await shell.locate("/");
      // The trash of the local disk is the desktop's, and this shell puts nothing in it.
      if (fs !== LOCAL.fs)
        await expunge(fs, args.has("immediate") ? 0 : trashInterval(shell) || TRASH_INTERVAL_MS);
    },
  },
  truncate: {
    usage: "[-w] <length> <path> ...",
    summary: "Cut files to a length",
    operands: [2],
    run(shell, { operands }) {
      const length = parseCount(operands.shift()!, "length", 0);
      return shell.each(operands, async (item) => {
        const isDone = await item.fs.truncate(requireFile(item).path, length);
        return isDone
          ? `Truncated ${item.shown} to length: ${length}`
          : `Truncating ${item.shown} to length: ${length}. Wait for block recovery to complete before further updating this file.`;
      });
    },
  },
  concat: {
    usage: "<target> <src> ...",
    summary: "Move files to the end of another in the same folder",
    operands: [2],
    async run(shell, { operands }) {
      const target = await shell.locate(operands.shift()!);
      const sources = await shell.gather(operands);
      for (const source of sources) requireSameFileSystem({ source, target });
      if (shell.failures === 0)
        await target.fs.concat(
          target.path,
          sources.map(({ path }) => path),
        );
    },
  },
};

async function eachPlace(
  shell: Shell,
  operands: readonly string[],
  action: (place: Place) => Promise<unknown>,
): Promise<void> {
  for (const typed of operands) await shell.attempt(async () => action(await shell.locate(typed)));
}

async function touch(shell: Shell, place: Place): Promise<void> {
  if (place.status)
    return place.fs.setTimes(place.path, { modificationTime: Date.now(), accessTime: Date.now() });
  await requireParent(place);
  await place.fs.create(place.path, new Uint8Array(0), shell.layout());
}

function requireSameFileSystem({ source, target }: Move): void {
  if (source.fs !== target.fs) throw pathError(source, "Does not match target filesystem");
}

async function rename({ source, target }: Move): Promise<void> {
  requireSameFileSystem({ source, target });
  await source.fs.move(source.path, target.path).catch((error: unknown) => {
    throw isErrorKind(error, "alreadyExists") ? pathError(target, FILE_EXISTS) : error;
  });
}

async function removeFolder(item: Item, mayBeFull: boolean): Promise<void> {
  if (!isFolder(item)) throw pathError(item, NOT_A_DIRECTORY);
  await item.fs.delete(item.path).catch((error: unknown) => {
    if (!isErrorKind(error, "notEmpty")) throw error;
    if (!mayBeFull) throw pathError(item, "Directory is not empty");
  });
}

function trashInterval(shell: Shell): number {
  const minutes = shell.number("fs.trash.interval");
  return minutes === undefined ? TRASH_INTERVAL_MS : minutes * 60_000;
}

async function discard(shell: Shell, item: Item, skipsTrash: boolean): Promise<string> {
  const { fs, path, uri } = item;
  if (!skipsTrash && fs !== LOCAL.fs && trashInterval(shell) > 0) {
    const trashed = await moveToTrash(fs, path).catch((error: unknown) => {
      throw isErrorKind(error, "io") && !error.cause
        ? new HowdahError("io", `${error.message} Consider using -skipTrash option`)
        : error;
    });
    if (trashed) return `Moved: '${uri}${path}' to trash at: ${uri}${trashed}`;
  }
  if (!(await fs.delete(path, { recursive: true }))) throw pathError(item, "Cannot be deleted");
  return `Deleted ${item.shown}`;
}
