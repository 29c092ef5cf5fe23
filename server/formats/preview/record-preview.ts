import type { ByteSource } from "../../../shared/bytes.ts";
import type { Preview, PreviewColumn, PreviewPosition } from "../../../shared/preview.ts";
import { readHeader } from "../sequence-file/header.ts";
import { readSequenceFile } from "../sequence-file/reader.ts";
import { simpleName } from "../sequence-file/writables.ts";
import { pageBounds, slideFromOrigin, wantedEnd } from "./slide.ts";
import { limited, rowsInPage } from "./table-limits.ts";

export type TablePage = Omit<Preview, "views">;

/** A file of rows that can be entered at any sync mark. */
export interface RecordFile<Row> {
  readonly format: string[];
  readonly columns: PreviewColumn[];
  readonly rowsFrom: (origin: number) => AsyncIterable<Row[]>;
  readonly cellsOf: (row: Row) => (string | null)[];
}

export async function recordPage<Row>(
  file: RecordFile<Row>,
  length: number,
  position: PreviewPosition,
): Promise<TablePage> {
  const size = rowsInPage(file.columns.length);
  const wanted = wantedEnd(position, size);
  const slice = await slideFromOrigin(file.rowsFrom, length, position, wanted, size);
  const all = slice.batches.flat();
  const reached = slice.start + all.length;
  const [start, end] = pageBounds(position, size, reached);
  const rows = all.slice(start - slice.start, end - slice.start).map(file.cellsOf);
  const { origin, problem } = slice;
  const total = slice.atEnd && origin === 0 ? reached : undefined;
  const atEnd = slice.atEnd && end === reached;
  return {
    format: file.format,
    content: { view: "table", ...limited({ columns: file.columns, rows }) },
    extent: { unit: "row", origin, start, end, total, atEnd, seeks: "origin" },
    problem,
  };
}

export async function sequenceFilePage(
  source: ByteSource,
  path: string,
  position: PreviewPosition,
): Promise<TablePage> {
  const { key, value, codec, compression } = await readHeader(source, path);
  const file: RecordFile<[unknown, unknown]> = {
    format: ["SequenceFile", ...(codec ? [`${codec.name} by ${compression.toLowerCase()}`] : [])],
    columns: [
      { name: "Key", type: simpleName(key.className) },
      { name: "Value", type: simpleName(value.className) },
    ],
    async *rowsFrom(start) {
      const range = { start, length: source.length - start };
      for await (const batch of readSequenceFile(source, range, { path, malformed: "replace" })) {
        yield batch.records;
      }
    },
    cellsOf: ([k, v]) => [k === null ? null : key.print(k), v === null ? null : value.print(v)],
  };
  return recordPage(file, source.length, position);
}
