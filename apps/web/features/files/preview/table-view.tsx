import { memo, type ReactNode } from "react";
import type { PreviewExtent, PreviewTable } from "../../../../../shared/preview.ts";
import { formatNumber } from "../../../lib/format.ts";
import classes from "./preview.module.css";

const NUMBER = /^-?[\d,.]+(E-?\d+)?$/i;

interface TableViewProps {
  readonly table: PreviewTable;
  readonly extent: PreviewExtent;
}

export const TableView = memo(function TableView({ table, extent }: TableViewProps): ReactNode {
  const { columns, rows, title } = table;
  const numbered = extent.origin === 0 && (extent.unit === "row" || extent.start === 0);
  const styles = columns.map((_, column) =>
    rows.some((row) => row[column]) && rows.every((row) => !row[column] || NUMBER.test(row[column]))
      ? classes.number
      : undefined,
  );
  return (
    <table className={classes.table}>
      {title && <caption>{title}</caption>}
      <thead>
        <tr>
          {numbered && <th className={classes.rowNumber}>#</th>}
          {columns.map(({ name, type }, column) => (
            <th key={column} className={styles[column]}>
              {name}
              {type && <small>{type}</small>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {numbered && (
              <td className={classes.rowNumber}>{formatNumber(extent.start + index + 1)}</td>
            )}
            {columns.map((_, column) => (
              <td key={column} className={styles[column]}>
                {row[column] === null ? <i>null</i> : <span>{row[column]}</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
});
