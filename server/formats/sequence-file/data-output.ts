/** Java's DataOutput into a growing buffer, with Hadoop's variable-length numbers. */
export class DataOutput {
  #bytes = Buffer.allocUnsafe(1024);
  length = 0;

  write(bytes: Uint8Array): void {
    const at = this.#advance(bytes.length);
    this.#bytes.set(bytes, at);
  }

  byte(value: number): void {
    const at = this.#advance(1);
    this.#bytes[at] = value;
  }

  int(value: number): void {
    this.intAt(this.#advance(4), value);
  }

  intAt(position: number, value: number): void {
    this.#bytes.writeInt32BE(value, position);
  }

  long(value: number | bigint): void {
    if (typeof value === "bigint") {
      const at = this.#advance(8);
      this.#bytes.writeBigInt64BE(value, at);
    } else {
      this.int(Math.floor(value / 2 ** 32));
      this.int(value | 0);
    }
  }

  double(value: number): void {
    const at = this.#advance(8);
    this.#bytes.writeDoubleBE(value, at);
  }

  /** Only for lengths and counts, which are never negative. */
  vint(value: number): void {
    if (value <= 127) return this.byte(value);
    const count = 4 - (Math.clz32(value) >> 3);
    this.byte(-112 - count);
    for (let shift = 8 * (count - 1); shift >= 0; shift -= 8) this.byte(value >>> shift);
  }

  text(value: string | Uint8Array): void {
    const length = Buffer.byteLength(value);
    this.vint(length);
    if (typeof value !== "string") return this.write(value);
    const at = this.#advance(length);
    this.#bytes.write(value, at);
  }

  /** Removes the bytes from `start` on, and gives a view of them that the next write spoils. */
  drain(start = 0): Buffer {
    const bytes = this.#bytes.subarray(start, this.length);
    this.length = start;
    return bytes;
  }

  #advance(length: number): number {
    const start = this.length;
    this.length += length;
    if (this.length > this.#bytes.length)
      this.#bytes = Buffer.concat([this.#bytes], 2 * this.length);
    return start;
  }
}
