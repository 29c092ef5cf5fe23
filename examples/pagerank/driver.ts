import { connect } from "howdah/client";

// howdah driver pagerank INPUT OUTPUT
const [input, output] = process.argv.slice(2);
const howdah = await connect();
const folderOf = (round: number): string => `${output}/round-${round}`;

await howdah.run({ job: new URL("graph.ts", import.meta.url), input, output: folderOf(0) });
for (let round = 1, moving = Infinity; moving > 0; round++) {
  const { counters } = await howdah.run({
    job: new URL("step.ts", import.meta.url),
    input: folderOf(round - 1),
    output: folderOf(round),
  });
  await howdah.fs.delete(await howdah.resolve(folderOf(round - 1)), { recursive: true });
  moving = counters.PageRank?.Moving ?? 0;
  console.log(`${folderOf(round)}: ${moving} pages are still moving`);
}
