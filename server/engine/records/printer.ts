import { HowdahError } from "../../../shared/errors.ts";
import { javaDouble } from "../../formats/java-double.ts";
import type { ByteWriter } from "./byte-writer.ts";
import { isInt, isLong, isTuple, misfit, partRole, toJson, type Fields } from "./fields.ts";

/** Writes a key or value as TextOutputFormat would. */
export type Printer = (out: ByteWriter, value: unknown) => void;

const TAB = 9;
const ZERO = 48;

/** With no type, whatever reduce writes is printed by what it is. */
export function printer(type: Fields | undefined, role: string): Printer {
  switch (type) {
    case undefined:
      return (out, value) => printAny(out, value, role);
    case "text":
      return (out, value) => {
        if (typeof value !== "string") throw misfit(role, type, value);
        out.utf8(value);
      };
    case "bytes":
      return (out, value) => void out.latin1(value as string);
    case "int":
    case "long": {
      const fits = type === "int" ? isInt : isLong;
      return (out, value) => {
        if (!fits(value)) throw misfit(role, type, value);
        printNumber(out, value);
      };
    }
    case "double":
      return (out, value) => {
        if (typeof value !== "number") throw misfit(role, type, value);
        out.latin1(javaDouble(value));
      };
    case "null":
      return (_out, value) => {
        if (value !== null) throw misfit(role, type, value);
      };
    case "json":
      return (out, value) => void out.utf8(toJson(role, value));
    default: {
      const parts = type.map((part, index) => printer(part, partRole(role, index)));
      return (out, value) => {
        if (!isTuple(value, parts.length)) throw misfit(role, type, value);
        for (let index = 0; index < parts.length; index++) {
          if (index > 0) out.byte(TAB);
          parts[index](out, value[index]);
        }
      };
    }
  }
}

function printAny(out: ByteWriter, value: unknown, role: string): void {
  if (typeof value === "string") {
    out.utf8(value);
  } else if (typeof value === "number" || typeof value === "bigint") {
    printNumber(out, value);
  } else if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (index > 0) out.byte(TAB);
      printAny(out, value[index], role);
    }
  } else if (value === undefined) {
    throw new HowdahError(
      "invalidJob",
      `The ${role} is or holds undefined. Write null to leave it out.`,
    );
  } else if (value !== null) {
    out.utf8(toJson(role, value));
  }
}

function printNumber(out: ByteWriter, value: number | bigint): void {
  if (!isInt(value) || value < 0) {
    out.latin1(String(value));
    return;
  }
  let digits = 1;
  for (let power = 10; power <= value; power *= 10) digits++;
  out.reserve(digits);
  for (let rest = value, at = out.length + digits - 1; at >= out.length; at--) {
    const tens = (rest / 10) | 0;
    out.bytes[at] = ZERO + rest - tens * 10;
    rest = tens;
  }
  out.length += digits;
}
