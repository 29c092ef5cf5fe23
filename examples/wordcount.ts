import { defineJob, sum } from "howdah";

/** A word as Hadoop's own WordCount sees it. */
const WORD = /[^ \t\n\r\f]+/g;

export default defineJob({
  name: "word count",
  key: "text",
  value: "long",
  map(line, ctx) {
    for (const word of line.match(WORD) ?? []) ctx.write(word, 1);
  },
  // The combiner adds up each map's counts first, so that little is shuffled.
  combine: sum,
  reduce: sum,
});
