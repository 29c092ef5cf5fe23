import type { ByteSink, ByteSource } from "../../shared/bytes.ts";
import {
  createLocalFile,
  openLocalFile,
  type LocalLocation,
  type LocalTarget,
} from "./local/task-files.ts";
import {
  createStoreFile,
  openStoreFile,
  type StoreLocation,
  type StoreTarget,
} from "./store/task-files.ts";

// A task process reads and writes through this file. What it is given and gives back is plain JSON.

export type FileLocation = LocalLocation | StoreLocation;
export type OutputTarget = LocalTarget | StoreTarget;

export interface WrittenFile {
  /** Its name in the output folder. */
  readonly name: string;
  readonly location: FileLocation;
}

export interface InputFile extends ByteSource {
  close(): void;
}

export interface OutputFile extends ByteSink {
  /** Syncs the bytes to disk. */
  close(): FileLocation;
}

export function openInputFile(location: FileLocation): InputFile {
  return location.kind === "local" ? openLocalFile(location) : openStoreFile(location);
}

export function createOutputFile(target: OutputTarget): OutputFile {
  return target.kind === "local" ? createLocalFile(target) : createStoreFile(target);
}
