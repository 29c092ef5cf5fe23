import { defineJob, splitRow } from "howdah";

const SHOP = 0;
const SALE = 1;

// Both tables are shuffled by shop. The key's second part puts a shop's own row before its sales.
export default defineJob({
  name: "sales with cities (reduce-side join)",
  key: ["text", "int"],
  value: ["int", "text", "long"],
  groupBy: 1,
  map(line, ctx) {
    const [shop, name, units] = splitRow(line);
    if (/\/shops[^/]*$/i.test(ctx.inputFile)) ctx.write([shop, SHOP], [SHOP, name ?? "", 0]);
    else if (/\d/.test(units)) ctx.write([shop, SALE], [SALE, name, Number(units)]);
    else ctx.counter("Rows", "Skipped: no number").increment();
  },
  reduce([shop], rows, ctx) {
    let city = "(unknown shop)";
    for (const [kind, name, units] of rows) {
      if (kind === SHOP) city = name;
      else ctx.write([shop, city, name], units);
    }
  },
});
