import { defineJob } from "howdah";

// The shuffle sorts by key, so a job that only passes its lines on is a sort.
export default defineJob({
  name: "sort",
  key: "text",
  value: "null",
  map(line, ctx) {
    ctx.write(line, null);
  },
});
