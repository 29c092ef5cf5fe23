import { parse } from "csv-parse/sync";
import type { PreviewTable } from "../../../shared/preview.ts";
import { limited } from "./table-limits.ts";

/** In order of preference: Hive's is never data, and beside semicolons a comma is a decimal mark. */
const SEPARATORS = ["\x01", "\t", ";", ",", "|"];
const SAMPLE_ROWS = 50;
const NUMBER = /^\s*[-+]?[\d.,]*\d\s*$/;

export interface Dialect {
  readonly separator: string;
  readonly width: number;
  /** The file's first rows: any title, then the first full row. */
  readonly title: string[][];
  readonly firstRow: string[];
}

/** The separator that cuts the file's first rows most evenly. Undefined if none cuts them. */
export function dialectOf(head: string): Dialect | undefined {
  let best: Dialect | undefined;
  let bestScore = 0;
  for (const separator of SEPARATORS.filter((candidate) => head.includes(candidate))) {
    const rows = rowsOf(head, separator, SAMPLE_ROWS);
    const widths = rows.map((row) => row.length);
    const timesSeen = (width: number): number => widths.filter((other) => other === width).length;
    const [width] = widths.toSorted((a, b) => timesSeen(b) - timesSeen(a) || b - a);
    const score = timesSeen(width) / rows.length;
    if (!(width > 1) || score <= bestScore) continue;
    const full = rows.findIndex((row) => !isTitle(row, width));
    const first = Math.max(0, full);
    best = { separator, width, title: rows.slice(0, first), firstRow: rows[first] };
    bestScore = score;
  }
  return best;
}

/** A title may hold a separator, or be padded with them, but it starts at the left and is sparse. */
function isTitle(row: readonly string[], width: number): boolean {
  return row[0] !== "" && row.filter(Boolean).length <= width / 2;
}

export function delimitedTable(
  text: string,
  dialect: Dialect,
  page: { readonly isFirst: boolean; readonly named: boolean; readonly header?: boolean },
): PreviewTable {
  const { separator, title, firstRow } = dialect;
  const header = page.header ?? (page.named && !firstRow.some((cell) => NUMBER.test(cell)));
  const rows = rowsOf(text, separator).slice(page.isFirst && header ? title.length + 1 : 0);
  const names = header ? firstRow : [];
  const width = Math.max(names.length, dialect.width, ...rows.map((row) => row.length));
  const titleLines = title.flat().filter((cell) => cell && !cell.startsWith("sep="));
  return limited({
    columns: Array.from({ length: width }, (_, index) => ({
      name: names[index] || String(index + 1),
    })),
    rows,
    header,
    title: (header && titleLines.join("\n")) || undefined,
  });
}

function rowsOf(text: string, delimiter: string, to?: number): string[][] {
  const options = {
    delimiter,
    to,
    // Or the quotes in `a, "b, c"` would count as text.
    ltrim: delimiter !== "\t" && text.includes(`${delimiter} "`),
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  };
  try {
    return parse(text, options);
  } catch {
    // A quote never closes: the page began inside a field, or quotes mean nothing in this file.
    return parse(text, { ...options, quote: false });
  }
}
