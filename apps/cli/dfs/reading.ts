import { setTimeout } from "node:timers/promises";
import { byteSourceOf } from "../../../server/fs/byte-source.ts";
import { parseCount, type DfsCommands } from "./command.ts";
import { requireFile } from "./item.ts";

const GLIMPSE_BYTES = 1024;

export const READING: DfsCommands = {
  cat: {
    usage: "[-ignoreCrc] <src> ...",
    summary: "Print files as they are stored",
    operands: [1],
    run: (shell, { operands }) =>
      shell.each(operands, async (item) => shell.write(await item.fs.open(requireFile(item).path))),
  },
  text: {
    usage: "[-ignoreCrc] <src> ...",
    summary: "Print files as text: compressed files, SequenceFiles and Avro are decoded",
    operands: [1],
    async run(shell, { operands }) {
      const { readAsText } = await import("../../../server/formats/read-as-text.ts");
      await shell.each(operands, (item) =>
        shell.write(readAsText(byteSourceOf(item.fs, requireFile(item).status), item.path)),
      );
    },
  },
  head: {
    usage: "<file>",
    summary: "Print the first 1 KB of a file",
    operands: [1, 1],
    run: (shell, { operands }) =>
      shell.each(operands, async (item) =>
        shell.write(await item.fs.open(requireFile(item).path, { length: GLIMPSE_BYTES })),
      ),
  },
  tail: {
    usage: "[-f] [-s <milliseconds>] <file>",
    summary: "Print the last 1 KB of a file; -f goes on as it grows",
    operands: [1, 1],
    run: (shell, args) =>
      shell.each(args.operands, async (item) => {
        const { fs, path } = requireFile(item);
        const pause = parseCount(args.value("s") ?? "1000", "sleep interval", 1);
        let { length } = item.status;
        for (
          let offset = Math.max(0, length - GLIMPSE_BYTES);
          ;
          { length } = await fs.status(path)
        ) {
          if (length > offset)
            await shell.write(await fs.open(path, { offset, length: length - offset }));
          if (!args.has("f")) return;
          offset = length;
          await setTimeout(pause);
        }
      }),
  },
  checksum: {
    usage: "[-v] <src> ...",
    summary: "Print HDFS's checksum of each file; -v adds the block size, on which it depends",
    operands: [1],
    run: (shell, args) =>
      shell.each(args.operands, async (item) => {
        const { algorithm, bytes, length } = await item.fs.checksum(requireFile(item).path);
        const blockSize = args.has("v") ? `\tBlockSize=${item.status.blockSize}` : "";
        shell.print(`${item.shown}\t${algorithm}\t${bytes.slice(0, length * 2)}${blockSize}`);
      }),
  },
};
