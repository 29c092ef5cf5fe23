import { setTimeout } from "node:timers/promises";
import { readWhole } from "../../../server/fs/small-files.ts";
import { parseCount, type DfsCommands } from "./command.ts";
import { contentOf, requireFile, type Item } from "./item.ts";

const GLIMPSE_BYTES = 1024;

export const READING: DfsCommands = {
  cat: {
    usage: "[-ignoreCrc] <src> ...",
    summary: "Print files as they are stored",
    operands: [1],
    run: (shell, { operands }) => shell.each(operands, contentOf),
  },
  text: {
    usage: "[-ignoreCrc] <src> ...",
    summary: "Print files as text: compressed files, SequenceFiles and Avro are decoded",
    operands: [1],
    async run(shell, { operands }) {
      await shell.each(operands, (await import("./text-of.ts")).textOf);
    },
  },
  head: {
    usage: "<file>",
    summary: "Print the first 1 KB of a file",
    operands: [1, 1],
    run: (shell, { operands }) =>
      shell.each(operands, async (item) =>
        readWhole(await item.fs.open(requireFile(item).path, { length: GLIMPSE_BYTES })),
      ),
  },
  tail: {
    usage: "[-f] [-s <milliseconds>] <file>",
    summary: "Print the last 1 KB of a file; -f goes on as it grows",
    operands: [1, 1],
    run(shell, args) {
      const pause = parseCount(args.value("s") ?? "1000", "sleep interval", 1);
      return shell.each(args.operands, (item) =>
        tailOf(requireFile(item), args.has("f") ? pause : undefined),
      );
    },
  },
  checksum: {
    usage: "[-v] <src> ...",
    summary: "Print HDFS's checksum of each file; -v adds the block size, on which it depends",
    operands: [1],
    run: (shell, args) =>
      shell.each(args.operands, async (item) => {
        const { algorithm, bytes, length } = await item.fs.checksum(requireFile(item).path);
        const blockSize = args.has("v") ? `\tBlockSize=${item.status.blockSize}` : "";
        return `${item.shown}\t${algorithm}\t${bytes.slice(0, length * 2)}${blockSize}`;
      }),
  },
};

/** With a pause, it looks for more after each one, without end. */
async function* tailOf({ fs, path, status }: Item, pause?: number): AsyncGenerator<Uint8Array> {
  let { length } = status;
  for (let offset = Math.max(0, length - GLIMPSE_BYTES); ; { length } = await fs.status(path)) {
    if (length > offset) yield* await fs.open(path, { offset, length: length - offset });
    if (pause === undefined) return;
    offset = length;
    await setTimeout(pause);
  }
}
