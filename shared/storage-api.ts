import type { FileStatus, FsStatus } from "./file-status.ts";

// What the routes for browsing, trash, storage and fsck answer with.

export const FOLDER_SORTS = ["name", "size", "time", "owner"] as const;
export type FolderSort = (typeof FOLDER_SORTS)[number];

export interface FolderEntry extends FileStatus {
  /** A file's length, or that of all the files below a folder. 0 if the user may not look in, and unknown on a cluster. */
  readonly totalLength?: number;
}

export interface FolderPage {
  /** What the path names. A file has no entries. */
  readonly status: FolderEntry;
  /** How many entries pass the filter. */
  readonly total: number;
  /** Folders come first, whatever the order. */
  readonly entries: readonly FolderEntry[];
}

export interface SearchResult {
  /** The nearest first. */
  readonly entries: readonly FolderEntry[];
  /** False if there are more than the limit. */
  readonly isComplete: boolean;
}

export interface UsageNode {
  readonly path: string;
  readonly type: FileStatus["type"];
  readonly length: number;
  readonly spaceConsumed: number;
  readonly fileCount: number;
  /** The largest, in falling order. Whatever they leave of `length` is in smaller ones. */
  readonly children: readonly UsageNode[];
}

export interface TrashItem extends FolderEntry {
  readonly originalPath: string;
  readonly deletionTime: number;
  /** None on a cluster that never empties its trash. */
  readonly expiryTime?: number;
}

export interface TrashListing {
  readonly root: string;
  readonly total: number;
  /** The newest first. */
  readonly items: readonly TrashItem[];
}

/** One path's fate in a request for many. */
export interface PathOutcome {
  readonly from: string;
  /** Where it was moved or copied. */
  readonly to?: string;
  readonly error?: string;
}

/** One file's fate in a request for many. Empty if it was stored. */
export interface CreateOutcome {
  readonly error?: string;
  readonly exists?: boolean;
}

export interface VolumeReport extends FsStatus {
  readonly name: string;
  readonly folder: string;
  /** A retired volume was left out of `--volumes`, and its blocks are moving off it. */
  readonly state: "online" | "offline" | "retired";
  readonly replicas: number;
}

export interface StorageReport {
  readonly volumes: readonly VolumeReport[];
  readonly files: number;
  readonly folders: number;
  readonly length: number;
  readonly blocks: number;
  /** With fewer good replicas than they ask for and the volumes allow. */
  readonly underReplicatedBlocks: number;
  /** With no good replica. */
  readonly lostBlocks: number;
  /** The first hundred files that have lost a block. */
  readonly damagedFiles: readonly string[];
  readonly blockSize: number;
  readonly replication: number;
}

export interface BlockReport {
  /** Such as `blk_1073741825`. */
  readonly name: string;
  readonly offset: number;
  readonly length: number;
  readonly replicas: readonly {
    readonly volume: string;
    readonly state: "good" | "corrupt" | "missing";
  }[];
}

export interface FsckEntry {
  readonly status: FileStatus;
  readonly blocks: readonly BlockReport[];
}

export interface FsckReport {
  readonly path: string;
  readonly isHealthy: boolean;
  readonly volumes: number;
  readonly defaultReplication: number;
  readonly folders: number;
  readonly files: number;
  readonly length: number;
  readonly blocks: number;
  readonly goodReplicas: number;
  readonly missingReplicas: number;
  readonly underReplicatedBlocks: number;
  readonly overReplicatedBlocks: number;
  /** With no replica left. */
  readonly missingBlocks: number;
  /** With replicas, none of them good. */
  readonly corruptBlocks: number;
  /** The files with something to report, or everything if that was asked for. */
  readonly entries: readonly FsckEntry[];
}

export interface BackupReport {
  readonly blocks: number;
  readonly bytes: number;
  /** Files with a block of which no replica was good. The copy lacks those blocks too. */
  readonly damagedFiles: readonly string[];
}
