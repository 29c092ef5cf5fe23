import { excerpt } from "../task/failure.ts";
import { ByteWriter } from "./byte-writer.ts";
import type { Fields } from "./fields.ts";
import type { KeyShape } from "./key-codec.ts";
import { printer } from "./printer.ts";

export type Display = (value: unknown) => string;

/** A key or value for a person to read: as it would print, but cut short, and null is named. */
export function display(type: Fields, role: string): Display {
  const print = printer(type, role);
  const out = new ByteWriter();
  return (value) => {
    if (value === null) return "null";
    out.length = 0;
    print(out, value);
    return excerpt(out.written.toString());
  };
}

export function keyDisplay({ key, sortOnlyParts }: KeyShape): Display {
  if (!sortOnlyParts) return display(key, "key");
  const ownPart = display(key[sortOnlyParts] as Fields, "key");
  return (sorted) => ownPart((sorted as unknown[])[sortOnlyParts]);
}
