import { defineJob, readRow, sum } from "howdah";

const OWN_FILE = ["apple", "orange", "pear"];

export default defineJob({
  name: "units by product, partitioned",
  key: "text",
  value: "long",
  reducers: OWN_FILE.length + 1,
  map(line, ctx) {
    const row = readRow(line, ["text", "text", "number"], ctx);
    if (!row) return;
    const [, product, units] = row;
    ctx.write(product, units);
  },
  // Three products get a reducer, and so a part file, each. The rest share the last.
  partition(product) {
    const own = OWN_FILE.indexOf(product.toLowerCase());
    return own >= 0 ? own : OWN_FILE.length;
  },
  reduce: sum,
});
