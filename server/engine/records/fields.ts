import { inspect } from "node:util";
import { HowdahError } from "../../../shared/errors.ts";
import type { FieldType } from "../../../shared/job-api/types.ts";

/** "bytes" is what streaming scripts write: any bytes, held as a string with one in each character. */
export type Field = FieldType | "json" | "bytes";
export type Fields = Field | readonly Field[];

const ADVICE: Readonly<Record<Field, string>> = {
  text: "Write a string.",
  bytes: "Write a string.",
  int: 'Write a whole number within ±2,147,483,647, or make the type "long" or "double".',
  long: 'Write a safe integer or a 64-bit bigint, or make the type "double".',
  double: "Write a number.",
  null: "Write null.",
  json: "JSON holds only finite numbers, strings, booleans, null, arrays and plain objects.",
};

export function show(value: unknown): string {
  return inspect(value, { breakLength: Infinity, maxStringLength: 200, maxArrayLength: 20 });
}

/** `role` says where the value stood, such as "key" or "value's part 2". */
export function misfit(role: string, type: Fields, value: unknown): HowdahError {
  let advice = typeof type === "string" ? ADVICE[type] : `Write an array of ${type.length}.`;
  if (value === undefined) advice = "Look for a record with fewer fields, such as a blank line.";
  if (Number.isNaN(value)) advice = "Look for a field that is no number, such as in a header.";
  return new HowdahError(
    "invalidJob",
    `The ${role} ${show(value)} does not fit the type ${JSON.stringify(type)}. ${advice}`,
  );
}

export function partRole(role: string, index: number): string {
  return `${role}'s part ${index + 1}`;
}

export function isInt(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function isLong(value: unknown): value is number | bigint {
  return (
    Number.isSafeInteger(value) || (typeof value === "bigint" && BigInt.asIntN(64, value) === value)
  );
}

export function isTuple(value: unknown, length: number): value is unknown[] {
  return Array.isArray(value) && value.length === length;
}

/** A long is a number wherever that is exact. */
export function narrowLong(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** The bytes that Hadoop's Text would take: a length, then the text. */
export function hadoopTextSize(length: number): number {
  return length + (length <= 127 ? 1 : 5 - (Math.clz32(length) >> 3));
}
