import { defineJob, readRow, splitRow, sum } from "howdah";

const cityOf = new Map<string, string>();

// A small table goes to every map as a side file, so that the join needs no shuffle.
export default defineJob({
  name: "units by city (map-side join)",
  key: "text",
  value: "long",
  setupMap(ctx) {
    for (const row of ctx.readFile("shops.csv").split("\n")) {
      const [shop, city] = splitRow(row);
      cityOf.set(shop, city);
    }
  },
  map(line, ctx) {
    const row = readRow(line, ["text", "text", "number"], ctx);
    if (!row) return;
    const [shop, , units] = row;
    ctx.write(cityOf.get(shop) ?? "(unknown shop)", units);
  },
  combine: sum,
  reduce: sum,
});
