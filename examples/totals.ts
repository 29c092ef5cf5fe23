import { defineJob, readRow } from "howdah";

// A mean of means is wrong, so the values carry a count and a sum, which can be added up in any order.
export default defineJob({
  name: "totals by product",
  key: "text",
  value: ["long", "long"],
  map(line, ctx) {
    const row = readRow(line, ["text", "text", "number"], ctx);
    if (!row) return;
    const [, product, units] = row;
    ctx.write(product, [1, units]);
  },
  combine(product, parts, ctx) {
    ctx.write(product, addUp(parts));
  },
  reduce(product, parts, ctx) {
    const [sales, units] = addUp(parts);
    ctx.write(product, [units, sales, (units / sales).toFixed(2)]);
  },
});

function addUp(parts: Iterable<[number, number]>): [number, number] {
  const total: [number, number] = [0, 0];
  for (const [sales, units] of parts) {
    total[0] += sales;
    total[1] += units;
  }
  return total;
}
