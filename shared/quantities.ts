const BYTE_UNITS = ["B", "KB", "MB", "GB", "TB", "PB", "EB"];

/** What stands for a number that is unknown or has no meaning. */
export const NO_VALUE = "–";

const numbers = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });

export function formatNumber(value: number | bigint): string {
  return typeof value === "bigint" || Number.isFinite(value) ? numbers.format(value) : NO_VALUE;
}

/** "1 file", "1,200 files". */
export function formatCount(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/** In powers of 1024, as Hadoop's pages count: "512 B", "1.5 KB", "128 MB". */
export function formatBytes(bytes: number): string {
  if (!Number.isFinite(bytes)) return NO_VALUE;
  let value = bytes;
  let unit = 0;
  for (; Math.abs(value) >= 1023.5 && unit < BYTE_UNITS.length - 1; unit++) value /= 1024;
  return `${Number(value.toFixed(unit > 0 && value < 100 ? 1 : 0))} ${BYTE_UNITS[unit]}`;
}

/** A fraction from 0 to 1, as "42%". Only the whole is 100%, and only nothing is 0%. */
export function formatPercent(fraction: number): string {
  if (!Number.isFinite(fraction)) return NO_VALUE;
  if (fraction > 0 && fraction < 0.005) return "<1%";
  return `${Math.min(Math.round(fraction * 100), fraction < 1 ? 99 : Infinity)}%`;
}

/** "85 ms", "4.2 s", "3 min 5 s", "2 h 10 min". */
export function formatDuration(milliseconds: number): string {
  if (!Number.isFinite(milliseconds) || milliseconds < 0) return NO_VALUE;
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${Number((milliseconds / 1000).toFixed(1))} s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
