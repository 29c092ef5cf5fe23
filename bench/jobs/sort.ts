import { defineJob } from "howdah";

export default defineJob({
  key: "text",
  value: "text",
  map(line, ctx) {
    ctx.write(line.slice(0, 10), line.slice(10));
  },
});
