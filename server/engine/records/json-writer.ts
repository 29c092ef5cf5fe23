import { HowdahError } from "../../../shared/errors.ts";
import type { ByteWriter } from "./byte-writer.ts";
import { misfit } from "./fields.ts";

const MAX_DEPTH = 1000;
/** Past this length, JSON.stringify is quicker than a loop. */
const SHORT = 40;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/**
 * Writes what JSON.stringify would, but refuses what that loses: it turns NaN into null, and a Map
 * into {}. The check has to visit every member, and writing on the way costs a third as much.
 */
export function writeJson(out: ByteWriter, value: unknown, role: string, depth: number = 0): void {
  if (typeof value === "string") return writeString(out, value);
  if (Number.isFinite(value)) return out.decimal(value as number);
  if (typeof value === "boolean" || value === null) return void out.latin1(String(value));
  if (depth >= MAX_DEPTH) {
    throw new HowdahError(
      "invalidJob",
      `The ${role} refers to itself or is nested over ${MAX_DEPTH} deep, so it cannot be JSON.`,
    );
  }
  if (Array.isArray(value)) return writeArray(out, value, role, depth + 1);
  if (!isRecord(value)) throw misfit(depth === 0 ? role : `${role}'s member`, "json", value);
  if (typeof value.toJSON === "function") return writeJson(out, value.toJSON(), role, depth + 1);
  return writeRecord(out, value, role, depth + 1);
}

function writeArray(out: ByteWriter, items: unknown[], role: string, depth: number): void {
  out.byte(OPEN_ARRAY);
  for (let index = 0; index < items.length; index++) {
    if (index > 0) out.byte(COMMA);
    writeJson(out, items[index], role, depth);
  }
  out.byte(CLOSE_ARRAY);
}

function writeRecord(
  out: ByteWriter,
  record: Record<string, unknown>,
  role: string,
  depth: number,
): void {
  out.byte(OPEN_OBJECT);
  const start = out.length;
  for (const name in record) {
    const member = record[name];
    if (member === undefined || !Object.prototype.hasOwnProperty.call(record, name)) continue;
    if (out.length > start) out.byte(COMMA);
    writeString(out, name);
    out.byte(COLON);
    writeJson(out, member, role, depth);
  }
  out.byte(CLOSE_OBJECT);
}

/** Not a Map, Set, Date or the like, whose contents JSON would lose or change. */
function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function writeString(out: ByteWriter, text: string): void {
  const count = text.length;
  if (count > SHORT) return void out.utf8(JSON.stringify(text));
  out.reserve(count + 2);
  const { bytes, length } = out;
  for (let index = 0; index < count; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code > 0x7f || code === QUOTE || code === BACKSLASH)
      return void out.utf8(JSON.stringify(text));
    bytes[length + 1 + index] = code;
  }
  bytes[length] = bytes[length + count + 1] = QUOTE;
  out.length = length + count + 2;
}
