import zlib from "node:zlib";
import {
  type AsyncBuffer,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import type { ByteSource } from "../../../shared/bytes.ts";
import { HowdahError, messageOf } from "../../../shared/errors.ts";
import type { PreviewPosition } from "../../../shared/preview.ts";
import { codecNamed } from "../codecs/index.ts";
import { corrupt, cutShort, inFile } from "../damaged-data.ts";
import { javaDouble, javaFloat } from "../java-double.ts";
import { bytesText, dateText, decimalText, signedBigInt, timestampText } from "./cell-text.ts";
import { locatePages } from "./parquet-pages.ts";
import type { TablePage } from "./record-preview.ts";
import { pageBounds } from "./slide.ts";
import { limited, MAX_COLUMNS, rowsInPage } from "./table-limits.ts";

const MAX_READ_MIB = 512;

const PARSERS = {
  timestampFromMilliseconds: (count: bigint) => timestampText(count, 3),
  timestampFromMicroseconds: (count: bigint) => timestampText(count, 6),
  timestampFromNanoseconds: (count: bigint) => timestampText(count, 9),
  dateFromDays: dateText,
};

export async function parquetPage(
  source: ByteSource,
  path: string,
  position: PreviewPosition,
): Promise<TablePage> {
  try {
    if (Buffer.from(await source.read(source.length - 4, 4)).toString() !== "PAR1") {
      throw cutShort("Parquet");
    }
    return await readPage(source, position);
  } catch (error) {
    throw inFile(error instanceof HowdahError ? error : corrupt("Parquet", messageOf(error)), path);
  }
}

async function readPage(source: ByteSource, position: PreviewPosition): Promise<TablePage> {
  const file = asyncBuffer(source);
  const metadata = await parquetMetadataAsync(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const shown = fields.slice(0, MAX_COLUMNS);
  const total = Number(metadata.num_rows);
  const [start, end] = pageBounds(position, rowsInPage(shown.length), total);
  const codecs = new Set(
    metadata.row_groups.flatMap(({ columns }) => columns.map((column) => column.meta_data?.codec)),
  );
  const flat = shown.filter((field) => !field.num_children && field.repetition_type !== "REPEATED");
  const names = flat.map(({ name }) => name);
  // The library's planner takes this, though its types do not say so. Without it, reads are only larger.
  const hints = { pageLocationsByGroup: await locatePages(source, metadata, names, [start, end]) };
  const objects = await parquetReadObjects({
    ...hints,
    file,
    metadata: withRawDecimals(metadata, shown),
    columns: shown.map(({ name }) => name),
    rowStart: start,
    rowEnd: end,
    compressors: await compressorsFor(codecs),
    parsers: PARSERS,
    utf8: false,
    useOffsetIndex: true,
  });
  codecs.delete("UNCOMPRESSED");
  const table = limited({
    columns: fields.map((field) => ({ name: field.name, type: typeText(field) })),
    rows: objects.map((object) => shown.map((field) => cellOf(field, object[field.name]))),
  });
  return {
    format: ["Parquet", ...[...codecs].map((codec) => String(codec).toLowerCase())],
    content: { view: "table", ...table },
    extent: { unit: "row", origin: 0, start, end, total, atEnd: end === total, seeks: "offset" },
  };
}

function asyncBuffer(source: ByteSource): AsyncBuffer {
  let requested = 0;
  return {
    byteLength: source.length,
    async slice(start, end = source.length) {
      requested += end - start;
      if (requested > MAX_READ_MIB * 2 ** 20) {
        const message = `This file's row groups are over ${MAX_READ_MIB} MiB, too large to preview.`;
        throw new HowdahError("unsupported", message);
      }
      return new Uint8Array(await source.read(start, end - start)).buffer;
    },
  };
}

/** The library would round decimals to doubles. */
function withRawDecimals(metadata: FileMetaData, fields: SchemaElement[]): FileMetaData {
  const schema = metadata.schema.map((element) =>
    element.converted_type === "DECIMAL" && fields.includes(element)
      ? { ...element, converted_type: undefined, logical_type: undefined }
      : element,
  );
  return { ...metadata, schema };
}

async function compressorsFor(codecs: Set<string | undefined>): Promise<Compressors> {
  const compressors: Compressors = { BROTLI: (bytes) => zlib.brotliDecompressSync(bytes) };
  for (const name of ["GZIP", "ZSTD", "LZ4"] as const) {
    const codec = codecs.has(name) && (await codecNamed(name).load());
    if (codec) compressors[name] = (bytes) => codec.decompressBlock(bytes);
  }
  if (codecs.has("LZ4_RAW")) compressors.LZ4_RAW = (await import("../codecs/lz4.ts")).unlz4;
  return compressors;
}

function typeText({ logical_type, converted_type, type }: SchemaElement): string {
  return (logical_type?.type ?? converted_type ?? type ?? "struct").toLowerCase();
}

function cellOf(field: SchemaElement, value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (field.converted_type === "DECIMAL") {
    const unscaled = value instanceof Uint8Array ? signedBigInt(value) : BigInt(value as number);
    return decimalText(unscaled, field.scale ?? 0);
  }
  if (field.type === "FLOAT") return javaFloat(value as number);
  if (field.type === "DOUBLE") return javaDouble(value as number);
  if (value instanceof Uint8Array) return bytesText(value);
  return typeof value === "string" ? value : jsonText(value);
}

function jsonText(value: unknown): string {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (value instanceof Uint8Array) return JSON.stringify(bytesText(value));
  if (Array.isArray(value)) return `[${value.map(jsonText).join()}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const members = Object.entries(value).map(([key, item]) => `${jsonText(key)}:${jsonText(item)}`);
  return `{${members.join()}}`;
}
