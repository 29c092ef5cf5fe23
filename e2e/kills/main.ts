import { killRounds } from "./kill-rounds.ts";

// npm run test:kills [-- KILLS [SEED]]

const [kills = 500, seed = Date.now() % 1e6] = process.argv.slice(2).map(Number);
console.log(`Killing the server or a task ${kills} times, with seed ${seed}`);
const tally = await killRounds(kills, seed, (soFar) => {
  if (soFar.serverKills % 10 === 0) console.log(JSON.stringify(soFar));
});
console.log("Nothing that was acknowledged was lost, and nothing was left behind.", tally);
