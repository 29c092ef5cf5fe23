import { killRounds } from "./kill-rounds.ts";

// npm run test:kills [-- ROUNDS [SEED]]

const [rounds = 200, seed = Date.now() % 1e6] = process.argv.slice(2).map(Number);
console.log(`Killing the server ${rounds} times, with seed ${seed}`);
const changes = await killRounds(rounds, seed);
console.log(`None of ${changes} acknowledged changes was lost, and fsck was clean each time.`);
