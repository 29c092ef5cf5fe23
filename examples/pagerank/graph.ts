import { defineJob } from "howdah";

// From lines of `FROM TO` to one line for each page: its name, its first rank and its links.
export default defineJob({
  name: "pagerank: graph",
  key: "text",
  value: "text",
  map(line, ctx) {
    const [from, to] = line.trim().split(/[\s,;]+/);
    if (!to || from.startsWith("#")) return;
    ctx.write(from, to);
    ctx.write(to, "");
  },
  reduce(page, links, ctx) {
    ctx.counter("PageRank", "Pages").increment();
    ctx.write(page, [1, ...new Set([...links].filter(Boolean))]);
  },
});
