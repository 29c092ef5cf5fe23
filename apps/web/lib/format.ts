import { NO_VALUE } from "../../../shared/quantities.ts";

export * from "../../../shared/quantities.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Local time that reads the same in every country: "2026-03-04 17:05". */
export function formatTime(time: number, precision: "minutes" | "seconds" = "minutes"): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * MINUTE);
  if (Number.isNaN(local.getTime())) return NO_VALUE;
  return local
    .toISOString()
    .slice(0, precision === "minutes" ? 16 : 19)
    .replace("T", " ");
}

/** "just now", "5 min ago", "3 h ago", and after a day the time itself. */
export function formatAgo(time: number, now: number = Date.now()): string {
  const age = now - time;
  if (Math.abs(age) < MINUTE) return "just now";
  if (age > 0 && age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age > 0 && age < DAY) return `${Math.floor(age / HOUR)} h ago`;
  return formatTime(time);
}
