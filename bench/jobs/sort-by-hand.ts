import { defineJob } from "howdah";
import stock from "./sort.ts";

export default defineJob({
  ...stock,
  reduce(key, values, ctx) {
    for (const value of values) ctx.write(key, value);
  },
});
