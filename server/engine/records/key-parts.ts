import { ByteReader } from "./byte-reader.ts";
import { ByteWriter } from "./byte-writer.ts";
import { hadoopTextSize, isInt, isLong, misfit, narrowLong, type Field } from "./fields.ts";

/** One part of a key, as bytes that sort as the values do. `end` is the end of the whole key. */
export interface KeyPart {
  /** Gives the size that Hadoop's Writable would have. */
  write(out: ByteWriter, value: unknown): number;
  read(input: ByteReader, end: number): unknown;
  /** Reads past the part, and gives the hash code of Hadoop's Writable. */
  hash(input: ByteReader, end: number): number;
}

export interface KeyPartOptions {
  readonly role: string;
  readonly isDescending: boolean;
  readonly isLast: boolean;
}

export function keyPart(type: Field, { role, isDescending, isLast }: KeyPartOptions): KeyPart {
  // Flipping every bit reverses the order.
  const flip = isDescending ? -1 : 0;
  switch (type) {
    case "int":
      return new IntPart(role, flip);
    case "long":
      return new LongPart(role, flip);
    case "double":
      return new DoublePart(role, flip);
    case "null":
      return new NullPart(role);
    default: {
      const text = new TextPart(role, type === "bytes");
      return isLast && !isDescending ? text : new TerminatedPart(text, flip);
    }
  }
}

const SIGN = 1 << 31;
const WORD = 2 ** 32;
const scratch = new DataView(new ArrayBuffer(8));

/** The bytes themselves, to the end of the key. */
class TextPart implements KeyPart {
  readonly #role: string;
  readonly #isRaw: boolean;

  constructor(role: string, isRaw: boolean) {
    this.#role = role;
    this.#isRaw = isRaw;
  }

  write(out: ByteWriter, value: unknown): number {
    if (typeof value !== "string") throw misfit(this.#role, "text", value);
    return hadoopTextSize(this.#isRaw ? out.latin1(value) : out.utf8(value));
  }

  read(input: ByteReader, end: number): string {
    const start = input.position;
    input.position = end;
    return this.#isRaw ? input.latin1(start, end) : input.text(start, end);
  }

  hash(input: ByteReader, end: number): number {
    const { view } = input;
    let hash = 1;
    for (let at = input.position; at < end; at++)
      hash = (Math.imul(hash, 31) + view.getInt8(at)) | 0;
    input.position = end;
    return hash;
  }
}

/** Text that ends with a zero byte. Within it, 0 is written as 1 1, and 1 as 1 2. */
class TerminatedPart implements KeyPart {
  readonly #text: TextPart;
  readonly #flip: number;
  readonly #plain = new ByteWriter();
  readonly #plainReader = new ByteReader();

  constructor(text: TextPart, flip: number) {
    this.#text = text;
    this.#flip = flip & 0xff;
  }

  write(out: ByteWriter, value: unknown): number {
    const plain = this.#plain;
    plain.length = 0;
    const size = this.#text.write(plain, value);
    out.reserve(plain.length * 2 + 1);
    const flip = this.#flip;
    const { bytes } = out;
    let end = out.length;
    for (let at = 0; at < plain.length; at++) {
      const byte = plain.bytes[at];
      if (byte <= 1) bytes[end++] = 1 ^ flip;
      bytes[end++] = (byte <= 1 ? byte + 1 : byte) ^ flip;
    }
    bytes[end++] = flip;
    out.length = end;
    return size;
  }

  read(input: ByteReader): string {
    const end = this.#plainEnd(input);
    if (end < 0) return this.#text.read(this.#unescape(input), this.#plain.length);
    const value = this.#text.read(input, end);
    input.position += 1;
    return value;
  }

  hash(input: ByteReader): number {
    const end = this.#plainEnd(input);
    if (end < 0) return this.#text.hash(this.#unescape(input), this.#plain.length);
    const hash = this.#text.hash(input, end);
    input.position += 1;
    return hash;
  }

  /** Where the text ends, if it stands there unchanged, else -1. */
  #plainEnd({ bytes, position }: ByteReader): number {
    if (this.#flip !== 0) return -1;
    let end = position;
    while (bytes[end] > 1) end++;
    return bytes[end] === 0 ? end : -1;
  }

  #unescape(input: ByteReader): ByteReader {
    const next = (): number => input.bytes[input.position++] ^ this.#flip;
    this.#plain.length = 0;
    for (let byte = next(); byte !== 0; byte = next()) {
      this.#plain.byte(byte === 1 ? next() - 1 : byte);
    }
    return this.#plainReader.reset(this.#plain.written);
  }
}

abstract class NumberPart {
  protected readonly role: string;
  protected readonly flip: number;

  constructor(role: string, flip: number) {
    this.role = role;
    this.flip = flip;
  }
}

/** Big-endian, with the sign bit flipped so that negative numbers come first. */
class IntPart extends NumberPart implements KeyPart {
  write(out: ByteWriter, value: unknown): number {
    if (!isInt(value)) throw misfit(this.role, "int", value);
    out.int32(value ^ SIGN ^ this.flip);
    return 4;
  }

  read(input: ByteReader): number {
    return input.int32() ^ SIGN ^ this.flip;
  }

  hash(input: ByteReader): number {
    return this.read(input);
  }
}

class LongPart extends NumberPart implements KeyPart {
  write(out: ByteWriter, value: unknown): number {
    if (!isLong(value)) throw misfit(this.role, "long", value);
    const isNumber = typeof value === "number";
    out.int32((isNumber ? Math.floor(value / WORD) : Number(value >> 32n)) ^ SIGN ^ this.flip);
    out.int32((isNumber ? value : Number(BigInt.asIntN(32, value))) ^ this.flip);
    return 8;
  }

  read(input: ByteReader): number | bigint {
    const high = input.int32() ^ SIGN ^ this.flip;
    const low = (input.int32() ^ this.flip) >>> 0;
    if (Math.abs(high) < 2 ** 21) return high * WORD + low;
    return narrowLong((BigInt(high) << 32n) + BigInt(low));
  }

  hash(input: ByteReader): number {
    input.position += 4;
    return input.int32() ^ this.flip;
  }
}

/** The IEEE bits, all flipped if negative, else just the sign. As in Java, NaN is last. */
class DoublePart extends NumberPart implements KeyPart {
  write(out: ByteWriter, value: unknown): number {
    if (typeof value !== "number") throw misfit(this.role, "double", value);
    if (Number.isNaN(value)) scratch.setBigUint64(0, 0x7ff8000000000000n);
    else scratch.setFloat64(0, value);
    const high = scratch.getInt32(0);
    const negative = high >> 31;
    out.int32(high ^ (negative | SIGN) ^ this.flip);
    out.int32(scratch.getInt32(4) ^ negative ^ this.flip);
    return 8;
  }

  read(input: ByteReader): number {
    const high = input.int32() ^ this.flip;
    const negative = ~high >> 31;
    scratch.setInt32(0, high ^ (negative | SIGN));
    scratch.setInt32(4, input.int32() ^ this.flip ^ negative);
    return scratch.getFloat64(0);
  }

  hash(input: ByteReader): number {
    this.read(input);
    return scratch.getInt32(4);
  }
}

/** No bytes at all, so it serves for values too. */
export class NullPart implements KeyPart {
  readonly #role: string;

  constructor(role: string) {
    this.#role = role;
  }

  write(_out: ByteWriter, value: unknown): number {
    if (value !== null) throw misfit(this.#role, "null", value);
    return 0;
  }

  read(): null {
    return null;
  }

  hash(): number {
    return 0;
  }
}
