import { defineJob, splitRow } from "howdah";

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
    const [team, score] = splitRow(line);
    if (!/\d/.test(score)) return ctx.counter("Rows", "Skipped: no number").increment();
    if (!/^-?\d+$/.test(score)) throw new TypeError(`"${score}" is not a whole score.`);
    consider([team, Number(score)]);
  },
  cleanupMap(ctx) {
    for (const entry of best) ctx.write(null, entry);
  },
  reduce(_key, entries, ctx) {
    for (const entry of entries) consider(entry);
    for (const [team, score] of best) ctx.write(team, score);
  },
});
