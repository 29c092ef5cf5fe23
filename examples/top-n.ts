import { defineJob, readRow } from "howdah";

const N = 10;

/** Each task gets a fresh copy of the module, and so of this. */
let best: [team: string, score: number][] = [];

function consider(entry: [string, number]): void {
  best.push(entry);
  best = best.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, N);
}

// Each map passes on only its own best. One reducer then picks the best of those.
export default defineJob({
  name: "top ten",
  key: "null",
  value: ["text", "long"],
  reducers: 1,
  map(line, ctx) {
    const row = readRow(line, ["text", "number"], ctx);
    if (row) consider(row);
  },
  cleanupMap(ctx) {
    for (const entry of best) ctx.write(null, entry);
  },
  reduce(_key, entries, ctx) {
    for (const entry of entries) consider(entry);
    for (const [team, score] of best) ctx.write(team, score);
  },
});
