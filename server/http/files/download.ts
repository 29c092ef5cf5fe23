import type { Readable } from "node:stream";

/** A download that has been checked, and has read nothing much yet. */
export interface Download {
  readonly fileName: string;
  /** In bytes, where it is known ahead. */
  readonly length?: number;
  open(): Readable;
}
