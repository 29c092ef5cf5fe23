import type { Readable } from "node:stream";
import type {
  BlockLocation,
  ContentSummary,
  FileChecksum,
  FileStatus,
  FsStatus,
} from "../../shared/file-status.ts";

export interface CreateOptions {
  readonly overwrite?: boolean;
  readonly permission?: string;
  readonly blockSize?: number;
  readonly replication?: number;
  /** If it is given, a file that would have too many blocks is refused before any is written. */
  readonly expectedLength?: number;
}

export interface ReadRange {
  readonly offset?: number;
  readonly length?: number;
}

/** Its chunks are kept for a while, so their memory must not be reused. */
export type FileContent = Uint8Array | AsyncIterable<Uint8Array>;

/** Read it to its end or destroy it. */
export interface OpenedFile extends Readable {
  /** How many bytes it will give, if that is known. */
  readonly length?: number;
  /** What they come to, if they are a whole file and its checksums are kept. */
  readonly crc32c?: () => number;
}

export interface ListingBatch {
  readonly statuses: FileStatus[];
  /** How many children come after these. */
  readonly remaining: number;
}

export interface Ownership {
  readonly owner?: string;
  readonly group?: string;
}

/** In milliseconds. One left out stays as it is. */
export interface FileTimes {
  readonly modificationTime?: number;
  readonly accessTime?: number;
}

/**
 * Files as one user sees them, with the semantics of Hadoop's FileSystem. Paths are absolute.
 * Failures are HowdahErrors.
 */
export interface FileSystem {
  /** What a relative path is relative to: the user's home, or a local process's folder. */
  workingDirectory(): Promise<string>;
  /** Where this user's deleted files go. It may not exist yet. */
  trashRoot(path: string): Promise<string>;
  capacity(): Promise<FsStatus>;

  status(path: string): Promise<FileStatus>;
  /** A folder's children, or a file itself. Each kind has its own order. */
  list(path: string): Promise<FileStatus[]>;
  /** The next part of `list`, after the child of that name. */
  listBatch(path: string, startAfter?: string): Promise<ListingBatch>;
  contentSummary(path: string): Promise<ContentSummary>;
  /** Throws unless the user may do all of `action`, such as "r-x". */
  checkAccess(path: string, action: string): Promise<void>;

  /** A range is cut at the end of the file, but must start inside one that is not empty. */
  open(path: string, range?: ReadRange): Promise<OpenedFile>;
  /** HDFS's MD5 of MD5s of CRCs, which depends on the block size. */
  checksum(path: string): Promise<FileChecksum>;
  blockLocations(path: string, range?: ReadRange): Promise<BlockLocation[]>;

  /** Makes missing parents. The file appears whole or not at all. */
  create(path: string, content: FileContent, options?: CreateOptions): Promise<void>;
  append(path: string, content: FileContent): Promise<void>;
  /** Moves the bytes of `sources`, which are in the same folder, to the end of `path`. */
  concat(path: string, sources: readonly string[]): Promise<void>;
  /** False if the file system is still finishing the last block. */
  truncate(path: string, length: number): Promise<boolean>;

  mkdirs(path: string, options?: { readonly permission?: string }): Promise<void>;
  /** Hadoop's old rename: moves into `destination` if that is a folder, and false if it cannot. */
  rename(source: string, destination: string): Promise<boolean>;
  /** Hadoop's new rename: `destination` is the new path itself, and a failure says why. */
  move(
    source: string,
    destination: string,
    options?: { readonly overwrite?: boolean },
  ): Promise<void>;
  /** False if there was nothing to delete. */
  delete(path: string, options?: { readonly recursive?: boolean }): Promise<boolean>;

  setPermission(path: string, permission: string): Promise<void>;
  setOwner(path: string, ownership: Ownership): Promise<void>;
  /** False unless `path` is a file. */
  setReplication(path: string, replication: number): Promise<boolean>;
  setTimes(path: string, times: FileTimes): Promise<void>;
}
