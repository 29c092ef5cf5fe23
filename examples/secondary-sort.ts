import { defineJob, readRow } from "howdah";

// The temperature is part of the key, so the shuffle sorts by it, but groups are by station alone.
export default defineJob({
  name: "warmest days",
  key: ["text", "double", "text"],
  value: "text",
  order: ["asc", "desc", "asc"],
  groupBy: 1,
  map(line, ctx) {
    const row = readRow(line, ["text", "text", "number"], ctx);
    if (!row) return;
    const [station, day, degrees] = row;
    ctx.write([station, degrees, day], `${degrees} on ${day}`);
  },
  reduce([station], [first, second, third], ctx) {
    ctx.write(station, [first, second ?? null, third ?? null]);
  },
});
