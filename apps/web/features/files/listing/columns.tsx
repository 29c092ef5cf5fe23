import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { baseName, parentPath } from "../../../../../shared/paths.ts";
import { formatPermission } from "../../../../../shared/permissions.ts";
import {
  FOLDER_SORTS,
  type FolderEntry,
  type TrashItem,
} from "../../../../../shared/storage-api.ts";
import { isSkippedByJobs } from "../../../lib/files/hidden.ts";
import { formatAgo, formatBytes, formatCount, formatTime } from "../../../lib/format.ts";
import { explorerLink } from "../../../lib/links.ts";
import { FileIcon } from "../../../ui/file-icon.tsx";
import type { Column } from "../../../ui/virtual-table.tsx";
import type { Point } from "../components/action-controls.tsx";
import type { Selection } from "./use-selection.ts";
import classes from "./listing.module.css";

type FileColumn = Column<FolderEntry>;

const SIZE: FileColumn = {
  id: "size",
  header: "Size",
  width: 84,
  align: "right",
  cell: ({ totalLength }) =>
    totalLength !== undefined && (
      <span title={formatCount(totalLength, "byte")}>{formatBytes(totalLength)}</span>
    ),
};

const detail = (column: FileColumn): FileColumn => ({ dimmed: true, hideBelow: "lg", ...column });

const FOLDER_DETAILS: readonly FileColumn[] = [
  SIZE,
  detail({
    id: "time",
    header: "Modified",
    width: 164,
    align: "right",
    hideBelow: "sm",
    cell: (row) => formatTime(row.modificationTime),
  }),
  detail({
    id: "permission",
    header: "Permission",
    width: 120,
    align: "right",
    hideBelow: "md",
    cell: (row) => <code className={classes.permission}>{formatPermission(row)}</code>,
  }),
  detail({ id: "owner", header: "Owner", width: 104, hideBelow: "md", cell: (row) => row.owner }),
  detail({ id: "group", header: "Group", width: 104, cell: (row) => row.group }),
  detail({
    id: "replication",
    header: "Replication",
    width: 96,
    align: "right",
    cell: (row) => row.type === "FILE" && row.replication,
  }),
  detail({
    id: "blockSize",
    header: "Block size",
    width: 96,
    align: "right",
    cell: (row) => row.type === "FILE" && formatBytes(row.blockSize),
  }),
];

const TRASH_DETAILS: readonly FileColumn[] = [
  SIZE,
  detail({
    id: "deleted",
    header: "Deleted",
    width: 164,
    align: "right",
    hideBelow: "sm",
    cell: (row) => formatAgo((row as TrashItem).deletionTime),
  }),
  detail({
    id: "expires",
    header: "Kept until",
    width: 164,
    align: "right",
    hideBelow: "md",
    cell(row) {
      const { expiryTime } = row as TrashItem;
      return expiryTime ? formatTime(expiryTime) : "Emptied by hand";
    },
  }),
];

interface ColumnContext {
  readonly folder: string;
  readonly isTrash: boolean;
  readonly isSortable: boolean;
  readonly count: number;
  readonly selection: Selection;
  readonly openMenu: (index: number, at: Point) => void;
}

export function fileColumns(context: ColumnContext): FileColumn[] {
  const { folder, isTrash, isSortable, count, selection, openMenu } = context;
  const selected = selection.items.length;
  const columns: FileColumn[] = [
    {
      id: "select",
      width: 32,
      header: (
        <input
          type="checkbox"
          aria-label="Select all"
          className={classes.checkbox}
          checked={selected >= count}
          ref={(box) => {
            if (box) box.indeterminate = selected > 0 && selected < count;
          }}
          onChange={selected > 0 ? selection.clear : selection.selectAll}
        />
      ),
      cell: ({ path }, index) => (
        <input
          type="checkbox"
          tabIndex={-1}
          readOnly
          aria-label={`Select ${baseName(path)}`}
          className={classes.checkbox}
          checked={selection.has(path)}
          onClick={({ shiftKey }) => selection.select(index, shiftKey ? "extend" : "toggle")}
        />
      ),
    },
    {
      id: "name",
      header: "Name",
      cell: (row) => <Name row={row} folder={folder} />,
    },
    ...(isTrash ? TRASH_DETAILS : FOLDER_DETAILS),
    {
      id: "menu",
      width: 42,
      header: <span className={classes.unseen}>Actions</span>,
      cell: ({ path }, index) => (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Actions for ${baseName(path)}`}
          className={classes.more}
          onClick={({ currentTarget }) => {
            const { left, bottom } = currentTarget.getBoundingClientRect();
            openMenu(index, { x: left, y: bottom });
          }}
        >
          <Ellipsis size={16} />
        </button>
      ),
    },
  ];
  return columns.map((column) => ({
    ...column,
    sortable: isSortable && FOLDER_SORTS.some((sort) => sort === column.id),
  }));
}

function Name({ row, folder }: { readonly row: FolderEntry; readonly folder: string }): ReactNode {
  const { originalPath } = row as Partial<TrashItem>;
  const below = parentPath(row.path).slice(folder.length).replace(/^\//, "");
  const notes = [
    originalPath ? `from ${parentPath(originalPath)}` : below && `in ${below}`,
    row.type === "DIRECTORY" && formatCount(row.childrenNum, "item"),
  ];
  return (
    <div className={classes.name} data-skipped={isSkippedByJobs(row.path) || undefined}>
      <FileIcon status={row} />
      <Link to={explorerLink(row.path)} tabIndex={-1} draggable={false} title={row.path}>
        {baseName(originalPath ?? row.path)}
      </Link>
      <span className={classes.place}>{notes.filter(Boolean).join(" · ")}</span>
    </div>
  );
}
