import type { FileStatus } from "../../shared/file-status.ts";
import type { CreateOptions, FileSystem } from "./file-system.ts";
import type { FileLocation, OutputTarget, WrittenFile } from "./task-io.ts";

/** What the engine needs beyond FileSystem, so that tasks can work straight on the disk. */
export interface JobStorage {
  /** The prefix of this storage's file system counters. */
  readonly scheme: "HDFS" | "FILE";
  readonly fs: FileSystem;
  /** Checks that the user may read the files, and keeps today's contents readable until release. */
  pin(files: readonly FileStatus[]): Promise<PinnedFiles>;
  /** Refuses a path that exists or that the user may not make. Nothing shows until the commit. */
  stageOutput(path: string, options?: StageOptions): Promise<OutputStage>;
}

export interface StageOptions extends Pick<CreateOptions, "blockSize" | "replication"> {
  /** The path may exist for now, as the caller will move it away before the commit. */
  readonly replaces?: boolean;
}

export interface PinnedFiles {
  /** In the order of the files asked for. */
  readonly locations: readonly FileLocation[];
  release(): void;
}

export interface OutputStage {
  readonly target: OutputTarget;
  /**
   * Makes the folder appear with these files and an empty `_SUCCESS`, durably and all at once.
   * Whatever else tasks wrote to the target is dropped. Fails if the path has appeared meanwhile.
   */
  commit(files: readonly WrittenFile[]): Promise<void>;
  /** Drops all that tasks wrote. Harmless after a commit. */
  abort(): Promise<void>;
}
