import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAgo, formatBytes, formatDuration, formatPercent, formatTime } from "./format.ts";

test("bytes move to the next unit before they would round to 1024", () => {
  expect([0, 1023, 1024, 1536, 2 ** 20 - 1, 2 ** 27].map(formatBytes)).toEqual([
    "0 B",
    "1023 B",
    "1 KB",
    "1.5 KB",
    "1 MB",
    "128 MB",
  ]);
  fc.assert(fc.property(fc.maxSafeNat(), (bytes) => parseFloat(formatBytes(bytes)) < 1024));
});

test("durations never show 60 of a smaller unit", () => {
  expect([0, 999.6, 59_949, 59_950, 3_599_999].map(formatDuration)).toEqual([
    "0 ms",
    "1 s",
    "59.9 s",
    "1 min 0 s",
    "1 h 0 min",
  ]);
  fc.assert(fc.property(fc.nat(), (time) => !/\b60 (s|min)/.test(formatDuration(time))));
});

test("only the whole is 100%, and only nothing is 0%", () => {
  expect([0, 0.0001, 0.5, 0.9999, 1].map(formatPercent)).toEqual([
    "0%",
    "<1%",
    "50%",
    "99%",
    "100%",
  ]);
});

test("what is not a number shows as a dash", () => {
  for (const format of [formatBytes, formatDuration, formatPercent, formatTime]) {
    expect(format(0 / 0)).toBe("–");
  }
});

test("times are local, and recent ones relative", () => {
  const time = new Date(2026, 2, 4, 17, 5, 9).getTime();
  expect(formatTime(time, "seconds")).toBe("2026-03-04 17:05:09");
  expect(formatAgo(time, time + 5.5 * 60_000)).toBe("5 min ago");
  expect(formatAgo(time, time + 2 * 86_400_000)).toBe("2026-03-04 17:05");
});
