import type { Type, types } from "avsc";
import { javaDouble, javaFloat } from "../java-double.ts";

type Print = (value: never) => string;
type Members = Record<string, never>;

/** Prints datums as Java's JsonEncoder does, or with `plain`, without the names of union branches. */
export function avroPrinter(top: Type, plain = false): (value: unknown) => string {
  const records = new Map<Type, Print>();

  function recordPrinter(type: types.RecordType): Print {
    const print = (value: Members): string => {
      let text = "{";
      for (const field of fields) text += field.label + field.print(value[field.name]);
      return `${text}}`;
    };
    // Before its fields, which may hold the record itself.
    records.set(type, print);
    const fields = type.fields.map(({ name, type: inner }, index) => ({
      name,
      label: `${index > 0 ? "," : ""}${quoted(name)}:`,
      print: printerOf(inner),
    }));
    return print;
  }

  function unionPrinter(type: types.WrappedUnionType): Print {
    const branches = new Map(type.types.map((branch) => [branch.branchName, printerOf(branch)]));
    return (value: Members | null) => {
      if (value === null) return "null";
      const [name] = Object.keys(value);
      const text = branches.get(name)!(value[name]);
      return plain ? text : `{"${name}":${text}}`;
    };
  }

  function printerOf(type: Type): Print {
    switch (type.typeName) {
      case "union:wrapped":
        return unionPrinter(type as types.WrappedUnionType);
      case "record":
      case "error":
        return records.get(type) ?? recordPrinter(type as types.RecordType);
      case "map": {
        const print = printerOf((type as types.MapType).valuesType as Type);
        const member = ([key, inner]: [string, never]): string => `${quoted(key)}:${print(inner)}`;
        return (value: Members) => `{${Object.entries(value).map(member).join()}}`;
      }
      case "array": {
        const print = printerOf((type as types.ArrayType).itemsType);
        return (value: never[]) => `[${value.map((item) => print(item)).join()}]`;
      }
      case "float":
      case "double": {
        const print = type.typeName === "float" ? javaFloat : javaDouble;
        return (value: number) => (Number.isFinite(value) ? print(value) : `"${print(value)}"`);
      }
      case "bytes":
      case "fixed":
        return (value: Buffer) => quoted(value.toString("latin1"));
      case "string":
      case "enum":
        return quoted;
      default:
        return String;
    }
  }

  return printerOf(top) as (value: unknown) => string;
}

/** Java writes the hex digits of an escape in capitals. */
function quoted(text: string): string {
  const json = JSON.stringify(text);
  if (json.length === text.length + 2) return json;
  return json.replace(/\\u(....)|\\./g, (escape, digits?: string) =>
    digits ? `\\u${digits.toUpperCase()}` : escape,
  );
}
