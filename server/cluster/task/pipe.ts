import { readSync, writeFileSync } from "node:fs";
import { ByteWriter } from "../../engine/records/byte-writer.ts";

// Hadoop Streaming's "rawbytes", in both directions:
//
//   | key length (4 bytes) | key | value length (4 bytes) | value |
const LENGTH_BYTES = 4;
const CHUNK_BYTES = 256 * 1024;

/** Pairs from Hadoop. Reads block, since a reducer's values are read inside the job's own loop. */
export class PipeReader {
  /** These describe the current pair, until `next`. */
  bytes: Buffer = Buffer.alloc(CHUNK_BYTES);
  view: DataView = new DataView(this.bytes.buffer);
  keyStart = 0;
  keyEnd = 0;
  valueStart = 0;
  valueEnd = 0;

  readonly #descriptor: number;
  #start = 0;
  #filled = 0;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  next(): boolean {
    this.#start = this.valueEnd;
    if (!this.#has(1)) return false;
    const keyLength = this.#lengthAt(0);
    const valueLength = this.#lengthAt(LENGTH_BYTES + keyLength);
    this.#need(2 * LENGTH_BYTES + keyLength + valueLength);
    this.keyStart = this.#start + LENGTH_BYTES;
    this.keyEnd = this.keyStart + keyLength;
    this.valueStart = this.keyEnd + LENGTH_BYTES;
    this.valueEnd = this.valueStart + valueLength;
    return true;
  }

  #lengthAt(offset: number): number {
    this.#need(offset + LENGTH_BYTES);
    return this.view.getInt32(this.#start + offset);
  }

  #need(length: number): void {
    if (!this.#has(length)) throw new Error("Hadoop's input ended in the middle of a record.");
  }

  #has(length: number): boolean {
    if (this.#start + length <= this.#filled) return true;
    const rest = this.bytes.subarray(this.#start, this.#filled);
    if (length > this.bytes.length) {
      this.bytes = Buffer.alloc(length + CHUNK_BYTES);
      this.view = new DataView(this.bytes.buffer);
    }
    this.#filled = rest.copy(this.bytes);
    this.#start = this.valueEnd = 0;
    while (this.#filled < length) {
      const room = this.bytes.length - this.#filled;
      const count = readSync(this.#descriptor, this.bytes, this.#filled, room, null);
      if (count === 0) return false;
      this.#filled += count;
    }
    return true;
  }
}

/** Pairs to Hadoop. A key or value is `begin`, some writes to `out`, then `end`. */
export class PipeWriter {
  readonly out: ByteWriter = new ByteWriter(CHUNK_BYTES);
  readonly #descriptor: number;
  #start = 0;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  begin(): void {
    this.#start = this.out.length;
    this.out.int32(0);
  }

  end(): void {
    this.out.view.setInt32(this.#start, this.out.length - this.#start - LENGTH_BYTES);
    if (this.out.length >= CHUNK_BYTES) this.flush();
  }

  /** A whole key or value. */
  put(...parts: Uint8Array[]): void {
    this.begin();
    for (const part of parts) this.out.append(part);
    this.end();
  }

  flush(): void {
    writeFileSync(this.#descriptor, this.out.written);
    this.out.length = 0;
  }
}
