import type { ByteReader } from "./byte-reader.ts";
import type { ByteWriter } from "./byte-writer.ts";
import {
  hadoopTextSize,
  isInt,
  isLong,
  isTuple,
  misfit,
  narrowLong,
  partRole,
  type Field,
  type Fields,
} from "./fields.ts";
import { writeJson } from "./json-writer.ts";
import { NullPart } from "./key-parts.ts";

/** Values as compact bytes that know their own end. */
export interface ValueCodec {
  /** Gives the size that Hadoop's Writable would have. */
  write(out: ByteWriter, value: unknown): number;
  read(input: ByteReader): unknown;
}

export function valueCodec(type: Fields, role: string = "value"): ValueCodec {
  if (typeof type !== "string") return new TupleValue(type, role);
  switch (type) {
    case "text":
    case "bytes":
      return new TextValue(role, type === "bytes");
    case "json":
      return new JsonValue(role);
    case "null":
      return new NullPart(role);
    default:
      return new NumberValue(type, role);
  }
}

/** A varint of twice the length, plus one if the bytes need decoding; then the bytes. */
class TextValue implements ValueCodec {
  readonly #role: string;
  readonly #isRaw: boolean;

  constructor(role: string, isRaw: boolean) {
    this.#role = role;
    this.#isRaw = isRaw;
  }

  write(out: ByteWriter, value: unknown): number {
    if (typeof value !== "string") throw misfit(this.#role, "text", value);
    const start = out.length;
    out.varint(value.length * 2);
    const textStart = out.length;
    const length = this.#isRaw ? out.latin1(value) : out.utf8(value);
    if (length !== value.length) rewriteHeader(out, start, textStart, length * 2 + 1);
    return hadoopTextSize(length);
  }

  read(input: ByteReader): string {
    const header = input.varint();
    const start = input.position;
    const end = start + (header >> 1);
    input.position = end;
    return header & 1 ? input.utf8(start, end) : input.latin1(start, end);
  }
}

/** The header was written on a guess, and the right one may be longer. */
function rewriteHeader(out: ByteWriter, start: number, textStart: number, header: number): void {
  const length = out.length - textStart;
  const newTextStart = start + (((38 - Math.clz32(header)) / 7) | 0);
  out.reserve(8);
  if (newTextStart !== textStart) out.bytes.copyWithin(newTextStart, textStart, out.length);
  out.length = start;
  out.varint(header);
  out.length += length;
}

/** A varint of the length; then the JSON. */
class JsonValue implements ValueCodec {
  readonly #role: string;

  constructor(role: string) {
    this.#role = role;
  }

  write(out: ByteWriter, value: unknown): number {
    const start = out.length;
    out.byte(0);
    writeJson(out, value, this.#role);
    const length = out.length - start - 1;
    rewriteHeader(out, start, start + 1, length);
    return hadoopTextSize(length);
  }

  read(input: ByteReader): unknown {
    const length = input.varint();
    return JSON.parse(input.text(input.position, (input.position += length)));
  }
}

// A number's first byte is the number itself, or one of these, with the number after it.
const UINT16 = 252;
const INT32 = 253;
const FLOAT64 = 254;
const INT64 = 255;

export type NumberField = "int" | "long" | "double";

const FITS = {
  int: isInt,
  long: isLong,
  double: (value: unknown): value is number => typeof value === "number",
};

export class NumberValue implements ValueCodec {
  readonly hadoopSize: number;
  readonly #type: NumberField;
  readonly #role: string;
  readonly #fits: (value: unknown) => value is number | bigint;

  constructor(type: NumberField, role: string) {
    this.hadoopSize = type === "int" ? 4 : 8;
    this.#type = type;
    this.#role = role;
    this.#fits = FITS[type];
  }

  check(value: unknown): number | bigint {
    if (!this.#fits(value)) throw misfit(this.#role, this.#type, value);
    return value;
  }

  write(out: ByteWriter, unchecked: unknown): number {
    const value = this.check(unchecked);
    out.reserve(9);
    const { view, length } = out;
    if (typeof value === "bigint") {
      view.setUint8(length, INT64);
      view.setBigInt64(length + 1, value);
      out.length += 9;
    } else if ((value | 0) !== value || (this.#type === "double" && Object.is(value, -0))) {
      view.setUint8(length, FLOAT64);
      view.setFloat64(length + 1, value);
      out.length += 9;
    } else if (value >= 0 && value < UINT16) {
      view.setUint8(length, value);
      out.length += 1;
    } else if (value >> 16 === 0) {
      view.setUint8(length, UINT16);
      view.setUint16(length + 1, value);
      out.length += 3;
    } else {
      view.setUint8(length, INT32);
      view.setInt32(length + 1, value);
      out.length += 5;
    }
    return this.hadoopSize;
  }

  read(input: ByteReader): number | bigint {
    const first = input.bytes[input.position++];
    if (first < UINT16) return first;
    if (first === UINT16) return input.view.getUint16((input.position += 2) - 2);
    if (first === INT32) return input.int32();
    const { view, position } = input;
    input.position += 8;
    return first === FLOAT64 ? view.getFloat64(position) : narrowLong(view.getBigInt64(position));
  }
}

class TupleValue implements ValueCodec {
  readonly #type: readonly Field[];
  readonly #role: string;
  readonly #parts: readonly ValueCodec[];

  constructor(type: readonly Field[], role: string) {
    this.#type = type;
    this.#role = role;
    this.#parts = type.map((part, index) => valueCodec(part, partRole(role, index)));
  }

  write(out: ByteWriter, value: unknown): number {
    const parts = this.#parts;
    if (!isTuple(value, parts.length)) throw misfit(this.#role, this.#type, value);
    let size = 0;
    for (let index = 0; index < parts.length; index++)
      size += parts[index].write(out, value[index]);
    return size;
  }

  read(input: ByteReader): unknown[] {
    return this.#parts.map((part) => part.read(input));
  }
}
