import { splitRow } from "./split-row.ts";
import type { MapContext } from "./types.ts";

export type Column = "text" | "number";
export type Row<Columns> = {
  -readonly [At in keyof Columns]: Columns[At] extends "number" ? number : string;
};

type Context = Pick<MapContext<never, never>, "offset" | "inputFile" | "counter">;

/** Lines above a file's first row that may be a title or a header. */
const MAX_HEADINGS = 5;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** With three digits after it, a comma may as well separate thousands. */
const DECIMAL_COMMA = /^([+-]?\d+),(\d{1,2}|\d{4,})$/;

const tops = new WeakMap<Context, { file: string; headingsLeft: number }>();

/**
 * A CSV or TSV line's leading fields, as these columns. It gives nothing for an empty row, or for a
 * title or header at the top of a file, and throws for any other line that does not fit.
 */
export function readRow<const Columns extends readonly Column[]>(
  line: string,
  columns: Columns,
  ctx: Context,
): Row<Columns> | undefined {
  let top = tops.get(ctx);
  if (top?.file !== ctx.inputFile) {
    top = { file: ctx.inputFile, headingsLeft: ctx.offset === 0 ? MAX_HEADINGS : 0 };
    tops.set(ctx, top);
  }
  const fields = splitRow(line);
  const row = columns.map((column, at) =>
    column === "text" ? fields[at] || undefined : toNumber(fields[at] ?? ""),
  );
  const misfit = row.indexOf(undefined);
  if (misfit < 0) {
    top.headingsLeft = 0;
    return row as Row<Columns>;
  }
  if (fields.every((field) => field === "")) return undefined;
  // A title has one field, and a header has no numbers.
  const isHeading =
    fields.filter(Boolean).length === 1 || !fields.some((field) => /^[^\p{L}]*\p{Nd}/u.test(field));
  if (isHeading && top.headingsLeft-- > 0) {
    ctx.counter("Rows", "Titles and headers").increment();
    return undefined;
  }
  const found = fields[misfit] ? `is "${fields[misfit]}"` : "is empty";
  const wanted = columns[misfit] === "text" ? "text" : "a plain number, such as 1234.5";
  throw new TypeError(
    `Column ${misfit + 1} ${found}, but the job takes ${wanted} there. Mend the row, or the job's columns.`,
  );
}

function toNumber(field: string): number | undefined {
  // NFKC turns the full-width digits of Chinese keyboards into ordinary ones.
  const plain = NUMBER.test(field)
    ? field
    : field.normalize("NFKC").replace(DECIMAL_COMMA, "$1.$2");
  return NUMBER.test(plain) ? Number(plain) : undefined;
}
