import type { DataInput } from "../data-input.ts";
import { javaDouble, javaFloat } from "../java-double.ts";
import type { DataOutput } from "./data-output.ts";

const PACKAGE = "org.apache.hadoop.io";

export interface Writable {
  readonly className: string;
  readonly read: (data: DataInput) => unknown;
  /** Java's toString. */
  readonly print: (value: unknown) => string;
}

export interface WritableOutput extends Writable {
  readonly accepts: (value: unknown) => boolean;
  readonly write: (data: DataOutput, value: never) => void;
}

function writable(
  name: string,
  read: Writable["read"],
  print: (value: never) => string = String,
): Writable {
  return { className: `${PACKAGE}.${name}`, read, print: print as Writable["print"] };
}

export const OUTPUT_CLASSES = {
  text: {
    ...writable("Text", (data) => data.text()),
    // A script's output goes in as the bytes that it is.
    accepts: (value) => typeof value === "string" || value instanceof Uint8Array,
    write: (data, value: string | Uint8Array) => data.text(value),
  },
  int: {
    ...writable("IntWritable", (data) => data.int()),
    accepts: (value) => typeof value === "number" && (value | 0) === value,
    write: (data, value: number) => data.int(value),
  },
  long: {
    ...writable("LongWritable", (data) => data.long()),
    accepts: (value) =>
      typeof value === "bigint" ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value),
    write: (data, value: number | bigint) => data.long(value),
  },
  double: {
    ...writable("DoubleWritable", (data) => data.bytes.readDoubleBE(data.advance(8)), javaDouble),
    accepts: (value) => typeof value === "number",
    write: (data, value: number) => data.double(value),
  },
  boolean: {
    ...writable("BooleanWritable", (data) => data.byte() !== 0),
    accepts: (value) => typeof value === "boolean",
    write: (data, value: boolean) => data.byte(Number(value)),
  },
  bytes: {
    ...writable("BytesWritable", (data) => new Uint8Array(data.take(data.int())), spacedHex),
    accepts: (value) => value instanceof Uint8Array,
    write(data, value: Uint8Array) {
      data.int(value.length);
      data.write(value);
    },
  },
  null: {
    ...writable(
      "NullWritable",
      () => null,
      () => "(null)",
    ),
    accepts: (value) => value === null || value === undefined,
    write: () => undefined,
  },
} as const satisfies Record<string, WritableOutput>;

export type WritableName = keyof typeof OUTPUT_CLASSES;

export const READABLE_CLASSES: readonly Writable[] = [
  ...Object.values(OUTPUT_CLASSES),
  writable("FloatWritable", (data) => data.bytes.readFloatBE(data.advance(4)), javaFloat),
  writable("ShortWritable", (data) => data.bytes.readInt16BE(data.advance(2))),
  writable("ByteWritable", (data) => data.byte()),
  writable("VIntWritable", (data) => data.vint()),
  writable("VLongWritable", (data) => data.vlong()),
];

export function simpleName(className: string): string {
  return className.slice(className.lastIndexOf(".") + 1);
}

function spacedHex(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString("hex")
    .replace(/..(?!$)/g, "$& ");
}
