import { ahead } from "../../../server/fs/concurrency.ts";
import type { Arguments, DfsCommand, DfsCommands } from "./command.ts";
import { Copier } from "./copier.ts";
import { planMoves, requireParent, type Move } from "./destination.ts";
import {
  contentOf,
  FILE_EXISTS,
  IS_A_DIRECTORY,
  isFolder,
  itemsIn,
  pathError,
  requireFile,
  type Item,
} from "./item.ts";
import { withProgress } from "./progress.ts";
import { AT_ONCE, type Shell, type Side } from "./shell.ts";

const STANDARD_INPUT = "-";
const PUT_FLAGS = "[-f] [-p] [-l] [-d] [-t <threads>]";

const put: DfsCommand = {
  usage: `${PUT_FLAGS} <localsrc> ... <dst>`,
  summary:
    "Store local files or folders, or standard input for -; -f overwrites, -p keeps times and modes",
  operands: [1],
  async run(shell, args) {
    if (args.operands[0] !== STANDARD_INPUT || args.operands.length > 2)
      return copy(shell, args, "local", "default");
    const target = await shell.locate(args.operands[1] ?? ".");
    if (isFolder(target)) throw pathError(target, IS_A_DIRECTORY);
    if (target.status && !args.has("f")) throw pathError(target, FILE_EXISTS);
    await requireParent(target);
    const options = { overwrite: args.has("f"), ...shell.layout() };
    return withProgress([], (meter) =>
      target.fs.create(target.path, meter(process.stdin), options),
    );
  },
};

const get: DfsCommand = {
  usage: "[-f] [-p] [-ignoreCrc] [-t <threads>] <src> ... <localdst>",
  summary: "Copy files or folders to the local disk, and verify each copy",
  operands: [1],
  run: (shell, args) => copy(shell, args, "default", "local"),
};

export const COPYING: DfsCommands = {
  put,
  copyFromLocal: put,
  get,
  copyToLocal: get,
  moveFromLocal: {
    usage: `${PUT_FLAGS} <localsrc> ... <dst>`,
    summary: "As -put, then delete the local files if all were stored",
    operands: [1],
    async run(shell, args) {
      const moves = await copy(shell, args, "local", "default");
      if (shell.failures > 0) return;
      for (const { source } of moves) await source.fs.delete(source.path, { recursive: true });
    },
  },
  cp: {
    usage: "[-f] [-p] [-d] [-t <threads>] <src> ... <dst>",
    summary: "Copy files or folders, also between file systems",
    operands: [2],
    run: (shell, args) => copy(shell, args, "default", "default"),
  },
  getmerge: {
    usage: "[-nl] [-skip-empty-file] <src> ... <localdst>",
    summary: "Join files, or a folder's files, into one local file; -nl ends each with a newline",
    operands: [2],
    async run(shell, args) {
      const target = await shell.locate(args.operands.pop()!, "local");
      if (isFolder(target)) throw pathError(target, IS_A_DIRECTORY);
      const groups = await shell.collect(await shell.gather(args.operands), itemsIn);
      if (shell.failures > 0) return;
      const files = groups
        .flat()
        .filter(
          (item) => !isFolder(item) && (item.status.length > 0 || !args.has("skip-empty-file")),
        );
      await withProgress(files, (meter) =>
        target.fs.create(target.path, meter(joined(files, args.has("nl") ? "\n" : "")), {
          overwrite: true,
        }),
      );
    },
  },
  appendToFile: {
    usage: "[-n] <localsrc> ... <dst>",
    summary:
      "Add local files, or standard input for -, to the end of a file, which is made if need be",
    operands: [2],
    async run(shell, { operands }) {
      const target = await shell.locate(operands.pop()!);
      if (isFolder(target)) throw pathError(target, IS_A_DIRECTORY);
      const isPiped = operands.join() === STANDARD_INPUT;
      const files = isPiped ? [] : (await shell.gather(operands, "local")).map(requireFile);
      if (shell.failures > 0) return;
      await withProgress(files, (meter) => {
        const content = meter(isPiped ? process.stdin : joined(files, ""));
        return target.status
          ? target.fs.append(target.path, content)
          : target.fs.create(target.path, content, shell.layout());
      });
    },
  },
};

async function copy(shell: Shell, args: Arguments, from: Side, to: Side): Promise<Move[]> {
  const moves = await planMoves(shell, args.operands, from, to);
  await withProgress(
    moves.map(({ source }) => source),
    (meter) => new Copier(shell, args, meter).copy(moves),
  );
  return moves;
}

async function* joined(files: readonly Item[], ending: string): AsyncGenerator<Uint8Array> {
  for (const [, fetched] of ahead(files, AT_ONCE, contentOf)) {
    const content = await fetched;
    yield* content instanceof Uint8Array ? [content] : content;
    if (ending) yield Buffer.from(ending);
  }
}
