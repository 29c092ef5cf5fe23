import type { ContentSummary } from "../../../shared/file-status.ts";
import type { Arguments, DfsCommands } from "./command.ts";
import { sizeFormat, table } from "./format.ts";
import { isFolder, itemsIn, type Item } from "./item.ts";
import { LOCAL } from "./mounts.ts";

interface CountColumn {
  readonly title: string;
  readonly width: number;
  cell(summary: ContentSummary): number | string;
}

const DU_TITLES = ["SIZE", "DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS", "FULL_PATH_NAME"];
const DF_TITLES = ["Filesystem", "Size", "Used", "Available", "Use%"];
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
      const measure = async (item: Item): Promise<string[]> => {
        const { length, replication } = item.status;
        const summary = isFolder(item)
          ? await item.fs.contentSummary(item.path)
          : { length, spaceConsumed: length * replication };
        return [size(summary.length), size(summary.spaceConsumed), item.shown];
      };
      const named = await shell.gather(operandsOr(args, "."));
      const items = args.has("s") ? named : (await shell.collect(named, itemsIn)).flat();
      const rows = [
        ...(args.has("v") ? [DU_TITLES] : []),
        ...(await shell.collect(items, measure)),
      ];
      shell.printAll(table(rows));
    },
  },
  df: {
    usage: "[-h] [<path> ...]",
    summary: "Show the capacity, used and free space of the file system",
    operands: [0],
    async run(shell, args) {
      const rows = await shell.collect(
        await shell.gather(operandsOr(args, "/")),
        async ({ fs, uri }) => {
          const { capacity, used, remaining } = await fs.capacity();
          const sizes = [capacity, used, remaining].map(sizeFormat(args.has("h")));
          return [
            uri === LOCAL.uri ? "file:///" : uri,
            ...sizes,
            `${Math.round((100 * used) / (capacity || 1))}%`,
          ];
        },
      );
      if (rows.length > 0) shell.printAll(table([DF_TITLES, ...rows], (column) => column > 0));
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
      const row = (cellOf: (column: CountColumn) => number | string, name: string): string => {
        const cells = columns.map((column) => {
          const cell = cellOf(column);
          return (typeof cell === "number" ? sizeFormat(args.has("h"))(cell) : cell).padStart(
            column.width,
          );
        });
        return [...cells, name].join(" ");
      };
      if (args.has("v")) shell.print(row(({ title }) => title, "PATHNAME"));
      return shell.each(operandsOr(args, "."), async ({ fs, path, shown }) => {
        const summary = await fs.contentSummary(path);
        return row((column) => column.cell(summary), shown);
      });
    },
  },
};

function operandsOr({ operands }: Arguments, fallback: string): string[] {
  return operands.length > 0 ? operands : [fallback];
}
