import type { FileStatus } from "../../../../shared/file-status.ts";

export const ROOT_ID = 16385;
export const SUPERGROUP = "supergroup";

export interface Totals {
  readonly length: number;
  /** Length times replication. */
  readonly space: number;
  readonly files: number;
  readonly folders: number;
}

export interface Attributes {
  readonly owner: string;
  readonly group: string;
  readonly mode: number;
  readonly modificationTime: number;
  readonly accessTime: number;
}

export interface Layout {
  readonly blockSize: number;
  readonly replication: number;
}

/** A file or folder. Its totals count itself and everything below it. */
export interface Inode extends Totals, Attributes, Layout {
  readonly id: number;
  readonly parent: number | null;
  readonly name: string;
  readonly isFile: 0 | 1;
  readonly children: number;
}

/** An inode, and the path that it was reached by. */
export interface Entry {
  readonly path: string;
  readonly inode: Inode;
}

export function childEntry(folder: Entry, inode: Inode): Entry {
  return { path: `${folder.path === "/" ? "" : folder.path}/${inode.name}`, inode };
}

export function toStatus({ path, inode }: Entry): FileStatus {
  return {
    path,
    type: inode.isFile ? "FILE" : "DIRECTORY",
    length: inode.isFile ? inode.length : 0,
    owner: inode.owner,
    group: inode.group,
    permission: inode.mode.toString(8),
    accessTime: inode.accessTime,
    modificationTime: inode.modificationTime,
    blockSize: inode.blockSize,
    replication: inode.replication,
    fileId: inode.id,
    childrenNum: inode.children,
  };
}
