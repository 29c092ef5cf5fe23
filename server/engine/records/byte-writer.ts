import { HowdahError } from "../../../shared/errors.ts";
import { isInt } from "./fields.ts";

/** Up to this length a loop is quicker than a call into Node. */
const SHORT = 40;
const SHORT_COPY = 256;
const SLACK = 4;
const ZERO = 48;

/** A growing buffer that is filled, drained and filled again, so that records allocate nothing. */
export class ByteWriter {
  bytes: Buffer;
  view: DataView;
  length = 0;
  #capacity: number;

  constructor(capacity: number = 4096) {
    this.#capacity = capacity;
    this.bytes = Buffer.alloc(capacity);
    this.view = new DataView(this.bytes.buffer);
  }

  /** Valid until the next write. */
  get written(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  /** Makes room for `count` more bytes. It may replace `bytes` and `view`. */
  reserve(count: number): void {
    const needed = this.length + count + SLACK;
    if (needed > this.#capacity) this.#grow(needed);
  }

  byte(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  int32(value: number): void {
    this.reserve(4);
    this.view.setInt32(this.length, value);
    this.length += 4;
  }

  /** Seven bits to a byte, low bits first. */
  varint(value: number): void {
    this.reserve(5);
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = rest | 0x80;
    this.bytes[this.length++] = rest;
  }

  /** It moves whole words, so the source must have SLACK bytes after `end`, as a writer's has. */
  copy(source: DataView, start: number, end: number): void {
    const count = end - start;
    this.reserve(count);
    const { view, length } = this;
    if (count > SHORT_COPY) this.#copyByNode(source, start, count);
    else {
      let from = start;
      let to = length;
      for (; end - from > 12; from += 16, to += 16) {
        view.setInt32(to, source.getInt32(from, true), true);
        view.setInt32(to + 4, source.getInt32(from + 4, true), true);
        view.setInt32(to + 8, source.getInt32(from + 8, true), true);
        view.setInt32(to + 12, source.getInt32(from + 12, true), true);
      }
      for (; from < end; from += 4, to += 4) view.setInt32(to, source.getInt32(from, true), true);
    }
    this.length = length + count;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Gives the number of bytes written. */
  utf8(text: string): number {
    const count = text.length;
    this.reserve(count * 3);
    if (count > SHORT) return this.#utf8ByNode(text);
    const { bytes, length } = this;
    for (let index = 0; index < count; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) return this.#shortUtf8(text);
      bytes[length + index] = code;
    }
    this.length = length + count;
    return count;
  }

  /** For a string that holds one byte in each character. */
  latin1(text: string): number {
    const count = text.length;
    this.reserve(count);
    const { bytes, length } = this;
    if (count > SHORT) bytes.write(text, length, "latin1");
    else for (let index = 0; index < count; index++) bytes[length + index] = text.charCodeAt(index);
    this.length = length + count;
    return count;
  }

  /** As `String` spells it. */
  decimal(value: number | bigint): void {
    if (!isInt(value) || value < 0) return void this.latin1(String(value));
    let digits = 1;
    for (let power = 10; power <= value; power *= 10) digits++;
    this.reserve(digits);
    const { bytes, length } = this;
    for (let rest = value, at = length + digits - 1; at >= length; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - tens * 10;
      rest = tens;
    }
    this.length = length + digits;
  }

  #copyByNode(source: DataView, start: number, count: number): void {
    this.bytes.set(new Uint8Array(source.buffer, source.byteOffset + start, count), this.length);
  }

  #shortUtf8(text: string): number {
    const { bytes, length: start } = this;
    let end = start;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < 0x80) {
        bytes[end++] = code;
        continue;
      }
      if (code < 0x800) {
        bytes[end++] = 0xc0 | (code >> 6);
      } else {
        if ((code & 0xf800) === 0xd800) return this.#utf8ByNode(text);
        bytes[end++] = 0xe0 | (code >> 12);
        bytes[end++] = 0x80 | ((code >> 6) & 0x3f);
      }
      bytes[end++] = 0x80 | (code & 0x3f);
    }
    this.length = end;
    return end - start;
  }

  #utf8ByNode(text: string): number {
    const count = this.bytes.write(text, this.length);
    if (count !== text.length && !text.isWellFormed()) {
      throw new HowdahError(
        "invalidJob",
        `The text ${JSON.stringify(text.slice(0, 80))} holds half of a character, such as an emoji that slice() or [0] cut in two. Take whole characters with [...text].`,
      );
    }
    this.length += count;
    return count;
  }

  #grow(needed: number): void {
    const grown = Buffer.alloc(2 ** Math.ceil(Math.log2(needed)));
    grown.set(this.bytes.subarray(0, this.length));
    this.#capacity = grown.length;
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }
}
