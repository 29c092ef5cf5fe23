import { defineJob, readRow, splitRow } from "howdah";

const SHOP = 0;
const SALE = 1;

// Both tables are shuffled by shop. The key's second part puts a shop's own row before its sales.
export default defineJob({
  name: "sales with cities (reduce-side join)",
  key: ["text", "int"],
  value: ["int", "text", "long"],
  groupBy: 1,
  map(line, ctx) {
    if (/\/shops[^/]*$/i.test(ctx.inputFile)) {
      const [shop, city = ""] = splitRow(line);
      return ctx.write([shop, SHOP], [SHOP, city, 0]);
    }
    const row = readRow(line, ["text", "text", "number"], ctx);
    if (!row) return;
    const [shop, product, units] = row;
    ctx.write([shop, SALE], [SALE, product, units]);
  },
  reduce([shop], rows, ctx) {
    let city = "(unknown shop)";
    for (const [kind, name, units] of rows) {
      if (kind === SHOP) city = name;
      else ctx.write([shop, city, name], units);
    }
  },
});
