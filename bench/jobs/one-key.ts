import { defineJob } from "howdah";

export default defineJob({
  key: "text",
  value: "long",
  map(line, ctx) {
    ctx.write("all", Number(line));
  },
  reduce(key, values, ctx) {
    let total = 0;
    for (const value of values) total += value;
    ctx.write(key, total);
  },
});
