import { defineJob, splitRow, sum } from "howdah";

const OWN_FILE = ["apple", "orange", "pear"];

export default defineJob({
  name: "units by product, partitioned",
  key: "text",
  value: "long",
  reducers: OWN_FILE.length + 1,
  map(line, ctx) {
    const [, product, units] = splitRow(line);
    if (/\d/.test(units)) ctx.write(product, Number(units));
    else ctx.counter("Rows", "Skipped: no number").increment();
  },
  // Three products get a reducer, and so a part file, each. The rest share the last.
  partition(product) {
    const own = OWN_FILE.indexOf(product.toLowerCase());
    return own >= 0 ? own : OWN_FILE.length;
  },
  reduce: sum,
});
