import type { ColumnMetaData, FileMetaData } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import type { PageLocation } from "hyparquet/src/types.js";
import type { ByteSource } from "../../../shared/bytes.ts";

const HEADER_BYTES = 32 * 1024;

/**
 * For each row group, the pages of its flat columns up to row `end`. Many writers leave out
 * Parquet's own index of pages, and without one a few rows cost a whole row group.
 */
export async function locatePages(
  source: ByteSource,
  metadata: FileMetaData,
  flatColumns: readonly string[],
  [start, end]: readonly [number, number],
): Promise<Record<string, PageLocation[]>[]> {
  const groups: Record<string, PageLocation[]>[] = [];
  let first = 0;
  for (const group of metadata.row_groups) {
    const located: Record<string, PageLocation[]> = Object.create(null);
    const next = first + Number(group.num_rows);
    for (const { meta_data: chunk, offset_index_offset: index } of group.columns) {
      if (!chunk || index || first >= end || next <= start) continue;
      const [name] = chunk.path_in_schema;
      if (!flatColumns.includes(name)) continue;
      located[name] = await walkPages(source, chunk, end - first);
    }
    groups.push(located);
    first = next;
  }
  return groups;
}

async function walkPages(
  source: ByteSource,
  chunk: ColumnMetaData,
  rows: number,
): Promise<PageLocation[]> {
  const pages: PageLocation[] = [];
  let offset = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = offset + Number(chunk.total_compressed_size);
  for (let row = 0; row < rows && offset < end;) {
    const bytes = await source.read(offset, HEADER_BYTES);
    const reader = { view: new DataView(new Uint8Array(bytes).buffer), offset: 0 };
    const header = parquetHeader(reader);
    const size = reader.offset + header.compressed_page_size;
    if (!(header.compressed_page_size >= 0)) throw new Error("a page has no size");
    const values = (header.data_page_header ?? header.data_page_header_v2)?.num_values;
    if (values)
      pages.push({
        offset: BigInt(offset),
        compressed_page_size: size,
        first_row_index: BigInt(row),
      });
    row += values ?? 0;
    offset += size;
  }
  return pages;
}
