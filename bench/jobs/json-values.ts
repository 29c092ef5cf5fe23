import { defineJob } from "howdah";

export default defineJob({
  key: "text",
  value: "json",
  map(line, ctx) {
    const [customer, day, amount] = line.split(",");
    ctx.write(customer, { day, amount: Number(amount) });
  },
  reduce(customer, sales: Iterable<{ day: string; amount: number }>, ctx) {
    let [last, total] = ["", 0];
    for (const { day, amount } of sales) {
      total += amount;
      if (day > last) last = day;
    }
    ctx.write(customer, [last, total]);
  },
});
