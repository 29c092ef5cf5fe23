/** Bytes that can be read at any position: a stored file, a local one or a buffer. */
export interface ByteSource {
  readonly length: number;
  /** Gives `length` bytes, fewer only at the end. The caller may keep them. */
  read(position: number, length: number): Promise<Uint8Array>;
}

/** Synchronous, because a job's `ctx.write` is. The caller may reuse `bytes` afterwards. */
export interface ByteSink {
  write(bytes: Uint8Array): void;
}

export interface ByteRange {
  readonly start: number;
  readonly length: number;
}
