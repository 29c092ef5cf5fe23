import type { Type, types } from "avsc";
import { javaDouble, javaFloat } from "../java-double.ts";

/** The branch that a wrapped union holds. */
export function branchOf(type: Type, value: object): [Type, unknown] {
  const [name, inner] = Object.entries(value)[0];
  const branches = (type as types.WrappedUnionType).types;
  return [branches.find((branch) => branch.branchName === name)!, inner];
}

/** A datum as Java's JsonEncoder writes it, or with `plain`, without the names of union branches. */
export function avroJson(type: Type, value: unknown, plain = false): string {
  if (value === null) return "null";
  const member = (name: string, innerType: Type, inner: unknown): string =>
    `${quoted(name)}:${avroJson(innerType, inner, plain)}`;
  const object = value as Record<string, unknown>;
  switch (type.typeName) {
    case "union:wrapped": {
      const [branch, inner] = branchOf(type, object);
      return plain
        ? avroJson(branch, inner, plain)
        : `{${member(branch.branchName!, branch, inner)}}`;
    }
    case "record":
    case "error": {
      const { fields } = type as types.RecordType;
      return `{${fields.map((field) => member(field.name, field.type, object[field.name])).join()}}`;
    }
    case "map": {
      const valuesType = (type as types.MapType).valuesType as Type;
      const entries = Object.entries(object);
      return `{${entries.map(([key, inner]) => member(key, valuesType, inner)).join()}}`;
    }
    case "array": {
      const { itemsType } = type as types.ArrayType;
      return `[${(value as unknown[]).map((item) => avroJson(itemsType, item, plain)).join()}]`;
    }
    case "float":
    case "double": {
      const text = (type.typeName === "float" ? javaFloat : javaDouble)(value as number);
      return Number.isFinite(value) ? text : `"${text}"`;
    }
    case "bytes":
    case "fixed":
      return quoted((value as Buffer).toString("latin1"));
    default:
      return typeof value === "string" ? quoted(value) : `${value as number | bigint | boolean}`;
  }
}

/** Java writes the hex digits of an escape in capitals. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(/\\u(....)|\\./g, (escape, digits?: string) =>
    digits ? `\\u${digits.toUpperCase()}` : escape,
  );
}
