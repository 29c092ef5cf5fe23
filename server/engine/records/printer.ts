import { HowdahError } from "../../../shared/errors.ts";
import { javaDouble } from "../../formats/java-double.ts";
import type { ByteWriter } from "./byte-writer.ts";
import { isInt, isLong, isTuple, misfit, partRole, type Fields } from "./fields.ts";
import { writeJson } from "./json-writer.ts";

/** Writes a key or value as TextOutputFormat would. */
export type Printer = (out: ByteWriter, value: unknown) => void;

const TAB = 9;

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
        out.decimal(value);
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
      return (out, value) => writeJson(out, value, role);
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
    out.decimal(value);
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
    writeJson(out, value, role);
  }
}
