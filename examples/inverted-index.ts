import { defineJob } from "howdah";

/** Chinese has no spaces, so there each character counts as a word. */
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;

export default defineJob({
  name: "inverted index",
  key: "text",
  value: "text",
  map(line, ctx) {
    const file = ctx.inputFile.slice(ctx.inputFile.lastIndexOf("/") + 1);
    for (const word of line.toLowerCase().match(WORD) ?? []) ctx.write(word, file);
  },
  combine(word, files, ctx) {
    for (const file of new Set(files)) ctx.write(word, file);
  },
  reduce(word, files, ctx) {
    ctx.write(word, [...new Set(files)].sort().join(", "));
  },
});
