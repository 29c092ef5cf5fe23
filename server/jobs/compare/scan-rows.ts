import { setImmediate as nextTurn } from "node:timers/promises";
import type { OutputText } from "../job-outputs.ts";

/** How much is scanned before other requests get a turn. */
const BATCH_BYTES = 128 * 1024;
const KEPT_BYTES = 1000;
const LINE_FEED = 10;

/** Told of each row. The scanner stands for the row only until the call returns. */
export type RowVisitor = (row: RowScanner) => void;

/** Cuts a file's bytes into rows and hashes each whole, holding no more than a row's start. */
export class RowScanner {
  readonly file: string;
  /** The two halves of a 64-bit hash. */
  high = 0;
  low = 0;

  readonly #visit: RowVisitor;
  /** The start of a row that began in an earlier batch, and its length so far. */
  readonly #head: Buffer = Buffer.alloc(KEPT_BYTES);
  #carried = 0;
  #bytes: Buffer = this.#head;
  #start = 0;
  #length = 0;

  constructor(file: string, visit: RowVisitor) {
    this.file = file;
    this.#visit = visit;
  }

  get isCut(): boolean {
    return this.#length > KEPT_BYTES;
  }

  /** What is kept of the row, with a byte in each character. */
  start(): string {
    const end = this.#start + Math.min(this.#length, KEPT_BYTES);
    return this.#bytes.toString("latin1", this.#start, end);
  }

  /** Below zero if `start()` sorts before `place`, and above if after. It makes no string. */
  compare(place: string): number {
    const bytes = this.#bytes;
    const start = this.#start;
    const length = Math.min(this.#length, KEPT_BYTES);
    for (let at = 0, end = Math.min(length, place.length); at < end; at++) {
      const difference = bytes[start + at] - place.charCodeAt(at);
      if (difference !== 0) return difference;
    }
    return length - place.length;
  }

  add(bytes: Buffer): void {
    let { high, low } = this;
    let start = 0;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      high = Math.imul(high ^ (high >>> 15) ^ (byte + 1), 0x9e3779b1);
      low = Math.imul(low ^ (low >>> 13) ^ (byte + 1), 0x85ebca77);
      if (byte !== LINE_FEED) continue;
      this.high = high;
      this.low = low;
      this.#endRow(bytes, start, at);
      high = low = 0;
      start = at + 1;
    }
    this.high = high;
    this.low = low;
    this.#carry(bytes, start, bytes.length);
  }

  /** A last row needs no line end. */
  finish(): void {
    if (this.#carried > 0) this.add(Buffer.of(LINE_FEED));
  }

  #carry(bytes: Buffer, start: number, end: number): void {
    if (this.#carried < KEPT_BYTES) bytes.copy(this.#head, this.#carried, start, end);
    this.#carried += end - start;
  }

  #endRow(bytes: Buffer, start: number, end: number): void {
    const isCarried = this.#carried > 0;
    if (isCarried) this.#carry(bytes, start, end);
    this.#bytes = isCarried ? this.#head : bytes;
    this.#start = isCarried ? 0 : start;
    this.#length = isCarried ? this.#carried : end - start;
    this.#carried = 0;
    this.#visit(this);
  }
}

/** Visits the rows within an output's first `limit` bytes of text, and tells if that was all. */
export async function scanRows(
  output: OutputText,
  { limit, signal }: { readonly limit: number; readonly signal: AbortSignal },
  visit: RowVisitor,
): Promise<boolean> {
  let left = limit;
  for (const file of output.files) {
    const scanner = new RowScanner(file.name, visit);
    for await (const { buffer, byteOffset, length } of file.read()) {
      for (let start = 0; start < length;) {
        if (left === 0) return false;
        const size = Math.min(BATCH_BYTES, length - start, left);
        scanner.add(Buffer.from(buffer, byteOffset + start, size));
        start += size;
        left -= size;
        await nextTurn(undefined, { signal });
      }
    }
    scanner.finish();
  }
  return true;
}
