import { defineJob } from "howdah";

const DAMPING = 0.85;
const SETTLED = 0.01;

type Message = { share: number } | { rank: number; links: string[] };

// Each page shares its rank among its links, and sends itself what it needs for the next round.
export default defineJob({
  name: "pagerank: step",
  key: "text",
  value: "json",
  map(line, ctx) {
    const [page, rank, ...links] = line.split("\t");
    ctx.write(page, { rank: Number(rank), links });
    for (const link of links) ctx.write(link, { share: Number(rank) / links.length });
  },
  reduce(page, messages: Iterable<Message>, ctx) {
    let rank = 1 - DAMPING;
    let before = { rank: 0, links: [] as string[] };
    for (const message of messages) {
      if ("share" in message) rank += DAMPING * message.share;
      else before = message;
    }
    ctx.counter("PageRank", "Moving").increment(Math.abs(rank - before.rank) > SETTLED ? 1 : 0);
    ctx.write(page, [rank.toFixed(6), ...before.links]);
  },
});
