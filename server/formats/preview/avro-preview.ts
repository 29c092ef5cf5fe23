import type { Type, types } from "avsc";
import type { ByteSource } from "../../../shared/bytes.ts";
import type { PreviewPosition } from "../../../shared/preview.ts";
import { openAvro } from "../avro/container.ts";
import { avroPrinter } from "../avro/json.ts";
import { bytesText, dateText, decimalText, signedBigInt, timestampText } from "./cell-text.ts";
import { type RecordFile, recordPage, type TablePage } from "./record-preview.ts";

const TIMESTAMP_DIGITS: Record<string, number> = { millis: 3, micros: 6, nanos: 9 };

interface LogicalType {
  readonly logicalType?: string;
  readonly scale?: number;
}

interface Field extends LogicalType {
  readonly name: string;
  readonly type: Type;
}

export async function avroPage(
  source: ByteSource,
  path: string,
  position: PreviewPosition,
): Promise<TablePage> {
  const avro = await openAvro(source, path);
  const schema = JSON.parse(avro.schema);
  const isRecord = Array.isArray(schema.fields);
  const fields: Field[] = isRecord
    ? (avro.type as types.RecordType).fields.map(({ name, type }, index) => ({
        ...logicalTypeOf(schema.fields[index].type),
        name,
        type,
      }))
    : [{ ...logicalTypeOf(schema), name: "Value", type: avro.type }];
  const file: RecordFile<unknown> = {
    format: avro.codec === "null" ? ["Avro"] : ["Avro", avro.codec],
    columns: fields.map(({ name, type, logicalType }) => ({
      name,
      type: logicalType ?? typeText(type),
    })),
    rowsFrom: (origin) => avro.blocks(origin),
    cellsOf: (row) =>
      fields.map((field) =>
        cellOf(field, field.type, isRecord ? (row as Record<string, unknown>)[field.name] : row),
      ),
  };
  return recordPage(file, source.length, position);
}

/** Of a schema, or of the one branch in it besides null. */
function logicalTypeOf(schema: unknown): LogicalType {
  const branches = [schema].flat().filter((branch) => branch !== "null") as LogicalType[];
  const { logicalType, scale } = branches.length === 1 ? branches[0] : ({} as LogicalType);
  return { logicalType, scale };
}

function typeText(type: Type): string {
  if (type.typeName !== "union:wrapped") return type.typeName.replace("abstract:", "");
  const names = (type as types.WrappedUnionType).types.map(typeText);
  return names.filter((name) => name !== "null").join(" or ");
}

function cellOf(field: Field, type: Type, value: unknown): string | null {
  if (value === null) return null;
  if (type.typeName === "union:wrapped") return cellOf(field, ...branchOf(type, value as object));
  if (typeof value === "string") return value;
  const { logicalType = "", scale = 0 } = field;
  if (value instanceof Uint8Array) {
    return logicalType === "decimal" ? decimalText(signedBigInt(value), scale) : bytesText(value);
  }
  if (typeof value === "bigint" || Number.isInteger(value)) {
    const unit = /timestamp-(millis|micros|nanos)$/.exec(logicalType)?.[1];
    if (unit) return timestampText(BigInt(value as number), TIMESTAMP_DIGITS[unit]);
    if (logicalType === "date") return dateText(Number(value));
  }
  return avroPrinter(type, true)(value);
}

/** The branch that a wrapped union holds. */
function branchOf(type: Type, value: object): [Type, unknown] {
  const [name, inner] = Object.entries(value)[0];
  const branches = (type as types.WrappedUnionType).types;
  return [branches.find((branch) => branch.branchName === name)!, inner];
}
