import type { Readable } from "node:stream";
import type { FileStatus } from "../../shared/file-status.ts";

export interface CreateOptions {
  readonly overwrite?: boolean;
  readonly permission?: string;
  readonly blockSize?: number;
  readonly replication?: number;
}

export interface ReadRange {
  readonly offset?: number;
  readonly length?: number;
}

export type FileContent = Uint8Array | AsyncIterable<Uint8Array>;

/**
 * Files as one user sees them, with the semantics of Hadoop's FileSystem. Paths are absolute.
 * Failures are HowdahErrors.
 */
export interface FileSystem {
  /** What a relative path is relative to. */
  workingDirectory(): Promise<string>;
  status(path: string): Promise<FileStatus>;
  /** A folder's children, or a file itself. */
  list(path: string): Promise<FileStatus[]>;
  open(path: string, range?: ReadRange): Promise<Readable>;
  /** Makes missing parents. The file appears whole or not at all. */
  create(path: string, content: FileContent, options?: CreateOptions): Promise<void>;
  mkdirs(path: string, options?: { readonly permission?: string }): Promise<void>;
  rename(source: string, destination: string): Promise<boolean>;
  delete(path: string, options?: { readonly recursive?: boolean }): Promise<boolean>;
}
