import { defineJob, sum } from "howdah";

export default defineJob({
  key: "text",
  value: "long",
  map(line, ctx) {
    for (const word of line.match(/[^ \t\n\r\f]+/g) ?? []) ctx.write(word, 1);
  },
  combine: sum,
  reduce: sum,
});
