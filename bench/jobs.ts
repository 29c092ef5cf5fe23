import { statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { counterValue, TASK_GROUP } from "../shared/counters.ts";
import {
  asMegabytes,
  asMillis,
  asRate,
  measured,
  percentile,
  report,
  timed,
} from "./support/bench.ts";
import { cachedFile, proseFile, sortFile } from "./support/inputs.ts";
import { withServer, type BenchServer } from "./support/server.ts";

const jobFile = (name: string): string =>
  fileURLToPath(new URL(`jobs/${name}.ts`, import.meta.url));
const pause = (millis: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, millis));

export async function run(): Promise<void> {
  await withServer(smallJob);
  for (const copies of [9, 90]) await withServer((bench) => wordCount(bench, copies));
  await withServer(largeSort);
  await withServer(oneLargeGroup);
}

/** Each run starts on an idle server, as a person's does. */
async function medianOfIdleRuns(work: (run: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 15; run++) {
    await pause(500);
    times.push(await timed(() => work(run)));
  }
  return percentile(times, 0.5);
}

async function smallJob({ server, howdah }: BenchServer): Promise<void> {
  const input = "/three-lines.txt";
  await howdah.fs.create(input, Buffer.from("hello world\nhello hadoop\ngoodbye hadoop\n"));
  const viaRest = await medianOfIdleRuns((run) =>
    howdah.run({ job: "wordcount", input, output: `/rest/${run}` }),
  );
  report("Three-line job, from submit to committed output", asMillis(viaRest));
  const viaCommand = await medianOfIdleRuns(async (run) => {
    const { code, stderr } = await server.howdah([
      "run",
      jobFile("wordcount"),
      input,
      `/command/${run}`,
    ]);
    if (code !== 0) throw new Error(stderr);
  });
  report("Three-line job, the whole `howdah run` of a job file", asMillis(viaCommand));
}

async function wordCount({ howdah, pid, put }: BenchServer, copies: number): Promise<void> {
  const file = proseFile(copies);
  const { size } = statSync(file);
  const input = await put(file, "/prose.txt");
  const { millis, peakBytes } = await measured(pid, () =>
    howdah.run({ job: "wordcount", input, output: "/counts" }),
  );
  report(
    `Word count of ${asMegabytes(size)}`,
    asMillis(millis),
    asRate(size, millis),
    `peak ${asMegabytes(peakBytes)}`,
  );
}

async function largeSort({ howdah, pid, put }: BenchServer): Promise<void> {
  const records = 30_000_000;
  const input = await put(sortFile(records), "/records.txt");
  const conf = { "mapreduce.job.reduces": 2 };
  const { result, millis, peakBytes } = await measured(pid, () =>
    howdah.run({ job: jobFile("sort"), input, output: "/sorted", conf }),
  );
  if (counterValue(result.counters, TASK_GROUP, "REDUCE_OUTPUT_RECORDS") !== records)
    throw new Error("The sort lost records.");
  report(
    "Sort of 3 GB",
    asMillis(millis),
    asRate(records * 100, millis),
    `peak ${asMegabytes(peakBytes)}`,
  );
}

async function oneLargeGroup({ howdah, pid, put }: BenchServer): Promise<void> {
  const values = 100_000_000;
  const digits = cachedFile("digits.txt", () =>
    Array<string>(1000).fill("1\n3\n".repeat(values / 2000)),
  );
  const input = await put(digits, "/digits.txt");
  const { millis, peakBytes } = await measured(pid, () =>
    howdah.run({ job: jobFile("one-key"), input, output: "/total" }),
  );
  if ((await text(await howdah.fs.open("/total/part-r-00000"))) !== `all\t${values * 2}\n`)
    throw new Error("The total is wrong.");
  report(
    "One key with 100 million values, and no combiner",
    asMillis(millis),
    `peak ${asMegabytes(peakBytes)}`,
  );
}
