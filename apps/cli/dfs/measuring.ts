import type { ContentSummary } from "../../../shared/file-status.ts";
import type { Arguments, DfsCommands } from "./command.ts";
import { sizeFormat, table } from "./format.ts";
import { childrenOf, isFolder, type Item } from "./item.ts";
import { LOCAL } from "./mounts.ts";

interface CountColumn {
  readonly title: string;
  readonly width: number;
  cell(summary: ContentSummary): number | string;
}

const QUOTA_COLUMNS: readonly CountColumn[] = [
  { title: "QUOTA", width: 12, cell: ({ quota }) => (quota > 0 ? quota : "none") },
  {
    title: "REM_QUOTA",
    width: 15,
    cell: ({ quota, fileCount, directoryCount }) =>
      quota > 0 ? quota - fileCount - directoryCount : "inf",
  },
  {
    title: "SPACE_QUOTA",
    width: 15,
    cell: ({ spaceQuota }) => (spaceQuota >= 0 ? spaceQuota : "none"),
  },
  {
    title: "REM_SPACE_QUOTA",
    width: 15,
    cell: ({ spaceQuota, spaceConsumed }) => (spaceQuota >= 0 ? spaceQuota - spaceConsumed : "inf"),
  },
];
const CONTENT_COLUMNS: readonly CountColumn[] = [
  { title: "DIR_COUNT", width: 12, cell: ({ directoryCount }) => directoryCount },
  { title: "FILE_COUNT", width: 12, cell: ({ fileCount }) => fileCount },
  { title: "CONTENT_SIZE", width: 18, cell: ({ length }) => length },
];

export const MEASURING: DfsCommands = {
  du: {
    usage: "[-s] [-h] [-v] [-x] [<path> ...]",
    summary: "Show the size of each thing in a folder, and with all its replicas; -s for the total",
    operands: [0],
    async run(shell, args) {
      const size = sizeFormat(args.has("h"));
      const rows = args.has("v")
        ? [["SIZE", "DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS", "FULL_PATH_NAME"]]
        : [];
      const measure = async (item: Item): Promise<void> => {
        const { length, replication } = item.status;
        const summary = isFolder(item)
          ? await item.fs.contentSummary(item.path)
          : { length, spaceConsumed: length * replication };
        rows.push([size(summary.length), size(summary.spaceConsumed), item.shown]);
      };
      await shell.each(operandsOr(args, "."), async (item) =>
        shell.visit(isFolder(item) && !args.has("s") ? await childrenOf(item) : [item], measure),
      );
      shell.printAll(table(rows));
    },
  },
  df: {
    usage: "[-h] [<path> ...]",
    summary: "Show the capacity, used and free space of the file system",
    operands: [0],
    async run(shell, args) {
      const rows = [["Filesystem", "Size", "Used", "Available", "Use%"]];
      await shell.each(operandsOr(args, "/"), async ({ fs, uri }) => {
        const { capacity, used, remaining } = await fs.capacity();
        const sizes = [capacity, used, remaining].map(sizeFormat(args.has("h")));
        rows.push([
          uri === LOCAL.uri ? "file:///" : uri,
          ...sizes,
          `${Math.round((100 * used) / (capacity || 1))}%`,
        ]);
      });
      if (rows.length > 1) shell.printAll(table(rows, (column) => column > 0));
    },
  },
  count: {
    usage: "[-q] [-h] [-v] [-u] [-x] [<path> ...]",
    summary: "Count the folders, files and bytes below a path; -q adds quotas, -v a header",
    operands: [0],
    run(shell, args) {
      const columns = [
        ...(args.has("q") || args.has("u") ? QUOTA_COLUMNS : []),
        ...(args.has("u") ? [] : CONTENT_COLUMNS),
      ];
      const printRow = (cellOf: (column: CountColumn) => number | string, name: string): void => {
        const cells = columns.map((column) => {
          const cell = cellOf(column);
          return (typeof cell === "number" ? sizeFormat(args.has("h"))(cell) : cell).padStart(
            column.width,
          );
        });
        shell.print([...cells, name].join(" "));
      };
      if (args.has("v")) printRow(({ title }) => title, "PATHNAME");
      return shell.each(operandsOr(args, "."), async ({ fs, path, shown }) => {
        const summary = await fs.contentSummary(path);
        printRow((column) => column.cell(summary), shown);
      });
    },
  },
};

function operandsOr({ operands }: Arguments, fallback: string): string[] {
  return operands.length > 0 ? operands : [fallback];
}
