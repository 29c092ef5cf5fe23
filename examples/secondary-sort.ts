import { defineJob, splitRow } from "howdah";

// The temperature is part of the key, so the shuffle sorts by it, but groups are by station alone.
export default defineJob({
  name: "warmest days",
  key: ["text", "double", "text"],
  value: "text",
  order: ["asc", "desc", "asc"],
  groupBy: 1,
  map(line, ctx) {
    const [station, day, reading] = splitRow(line);
    if (!/\d/.test(reading)) return ctx.counter("Rows", "Skipped: no number").increment();
    const degrees = Number(reading.replace(",", "."));
    if (Number.isNaN(degrees)) throw new TypeError(`"${reading}" is not a temperature.`);
    ctx.write([station, degrees, day], `${degrees} on ${day}`);
  },
  reduce([station], [first, second, third], ctx) {
    ctx.write(station, [first, second ?? null, third ?? null]);
  },
});
