import { defineJob, sum } from "howdah";

export default defineJob({
  key: "text",
  value: "long",
  map(line, ctx) {
    const [customer, , amount] = line.split(",");
    ctx.write(customer, Number(amount));
  },
  combine: sum,
  reduce: sum,
});
