import type { ByteSink, ByteSource } from "../../shared/bytes.ts";
import {
  createLocalFile,
  openLocalFile,
  type LocalLocation,
  type LocalTarget,
} from "./local/task-files.ts";

// A task process reads and writes through this file. What it is given and gives back is plain JSON.

export type FileLocation = LocalLocation;
export type OutputTarget = LocalTarget;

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
  return openLocalFile(location);
}

export function createOutputFile(target: OutputTarget): OutputFile {
  return createLocalFile(target);
}
