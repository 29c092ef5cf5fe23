import { defineJob } from "howdah";

let pattern: RegExp;

export default defineJob({
  name: "grep",
  key: "text",
  value: "null",
  // With no reducers nothing is sorted: each map writes a part file of its own.
  reducers: 0,
  setupMap(ctx) {
    const source = ctx.conf.get("grep.pattern");
    if (!source) throw new TypeError("Say what to look for, as in -D grep.pattern=ERROR.");
    pattern = new RegExp(source);
  },
  map(line, ctx) {
    if (pattern.test(line)) ctx.write(line, null);
  },
});
