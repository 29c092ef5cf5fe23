const PREFIXES = "KMGTPE";

/** Hadoop's `-h`: `1023`, `1 K`, `1.5 M`. */
export function humanSize(size: number): string {
  if (size < 1024) return String(size);
  let power = 1;
  while (Number((size / 1024 ** power).toFixed(1)) >= 1024) power += 1;
  const scaled = size / 1024 ** power;
  return `${Number.isInteger(scaled) ? scaled : scaled.toFixed(1)} ${PREFIXES[power - 1]}`;
}

export function sizeFormat(isHuman: boolean): (size: number) => string {
  return isHuman ? humanSize : String;
}

/** `2025-01-31 23:59:59` */
export function utcTime(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replace("T", " ");
}

/** `2025-01-31 23:59` */
export function localMinute(time: number): string {
  return utcTime(time - new Date(time).getTimezoneOffset() * 60_000).slice(0, 16);
}

export function table(
  rows: readonly (readonly string[])[],
  isRightAligned: (column: number) => boolean = () => false,
): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), 0),
  );
  const pad = (cell: string, column: number): string => {
    if (isRightAligned(column)) return cell.padStart(widths[column]);
    return column === widths.length - 1 ? cell : cell.padEnd(widths[column]);
  };
  return rows.map((row) => row.map(pad).join("  "));
}
