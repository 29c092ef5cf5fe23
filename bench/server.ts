import { setTimeout } from "node:timers/promises";
import pidusage from "pidusage";
import { TestServer } from "../e2e/support/howdah.ts";
import { asMegabytes, asMillis, measured, percentile, report, timed } from "./support/bench.ts";
import { proseFile } from "./support/inputs.ts";
import { withServer, type BenchServer } from "./support/server.ts";

const REQUESTS = [
  "/explorer/",
  "/api/files/page?path=/",
  "/api/jobs",
  "/webhdfs/v1/?op=LISTSTATUS",
];

export async function run(): Promise<void> {
  await startAndIdle();
  await withServer(answersWhileBusy);
}

async function startAndIdle(): Promise<void> {
  const startedAt = performance.now();
  const server = await TestServer.start();
  try {
    await (await server.fetch("/explorer/")).text();
    report("From start to the first page served", asMillis(performance.now() - startedAt));
    const pid = server.process.pid!;
    const { peakBytes } = await measured(pid, () => setTimeout(3000));
    report(
      "Idle memory",
      `server ${asMegabytes((await pidusage(pid)).memory)}`,
      `with spare task processes ${asMegabytes(peakBytes)}`,
    );
  } finally {
    await server.stop();
  }
}

async function answersWhileBusy({ server, howdah, put }: BenchServer): Promise<void> {
  const input = await put(proseFile(9), "/prose.txt");
  const job = { isRunning: true };
  const ended = howdah
    .run({ job: "wordcount", input: [input, input], output: "/counts" })
    .finally(() => (job.isRunning = false));
  const times: number[] = [];
  while (job.isRunning) {
    const path = REQUESTS[times.length % REQUESTS.length];
    times.push(await timed(async () => (await server.fetch(path)).text()));
    await setTimeout(10);
  }
  await ended;
  report(
    "Pages and API while every core runs tasks",
    `median ${asMillis(percentile(times, 0.5))}`,
    `99th percentile ${asMillis(percentile(times, 0.99))}`,
  );
}
