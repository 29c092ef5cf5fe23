import type { PreviewTable } from "../../../shared/preview.ts";

export const MAX_COLUMNS = 300;
export const MAX_CELL_LENGTH = 1000;

/** A wide table gets fewer rows, so that its page draws as quickly. */
export function rowsInPage(columns: number): number {
  return Math.max(20, Math.min(200, Math.floor(4000 / columns)));
}

/** Cuts a table down to what a page can draw, and marks each cut. */
export function limited(table: PreviewTable): PreviewTable {
  const hidden = table.columns.length - MAX_COLUMNS;
  const more = hidden > 0 ? [{ name: `… and ${hidden} more` }] : [];
  return {
    ...table,
    columns: [...table.columns.slice(0, MAX_COLUMNS), ...more],
    rows: table.rows.map((row) =>
      row
        .slice(0, MAX_COLUMNS)
        .map((cell) =>
          cell && cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH)}…` : cell,
        ),
    ),
  };
}
