import { defineJob, sum } from "howdah";

export default defineJob({
  key: ["text", "int"],
  value: "long",
  map(line, ctx) {
    const [customer, day, amount] = line.split(",");
    ctx.write([customer, Number(day.slice(8))], Number(amount));
  },
  combine: sum,
  reduce: sum,
});
