import { defineJob, splitRow, sum } from "howdah";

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
    const [shop, , units] = splitRow(line);
    if (/\d/.test(units)) ctx.write(cityOf.get(shop) ?? "(unknown shop)", Number(units));
    else ctx.counter("Rows", "Skipped: no number").increment();
  },
  combine: sum,
  reduce: sum,
});
