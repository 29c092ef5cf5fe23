import type { OutputComparison } from "../shared/output-comparison.ts";
import { asMegabytes, asMillis, measured, report, timed } from "./support/bench.ts";
import { linesFile } from "./support/inputs.ts";
import { withServer, type BenchServer } from "./support/server.ts";

/** Writes each line with a value, which is another for one line in `changed`. */
const JOB = `import { defineJob } from "howdah";
export default defineJob({ key: "text", value: "long", map(line, ctx) {
  ctx.write(line, Number(line.slice(9)) % Number(ctx.conf.get("changed")) === 1 ? 2 : 1);
} });`;

/** Outputs that differ in no row, a few or many, and that come from other numbers of reducers. */
export async function run(): Promise<void> {
  await withServer(async (bench) => {
    for (const rows of [200_000, 2_000_000]) {
      const file = linesFile(`customers-${rows}.txt`, rows, (_, index) => `customer-${index}`);
      const input = await bench.put(file, `/in/${rows}.txt`);
      const plain = await runJob(bench, input, 1, 1);
      for (const changed of [1, 100_000, 2]) {
        await timeComparison(bench, plain, await runJob(bench, input, changed, 3));
      }
    }
  });
}

async function runJob(
  { server, howdah }: BenchServer,
  input: string,
  changed: number,
  reducers: number,
): Promise<string> {
  const conf = Object.entries({ changed, "mapreduce.job.reduces": reducers });
  const body = JSON.stringify({
    program: { kind: "source", fileName: "job.ts", code: JOB },
    inputs: [input],
    output: `/out${input}-${changed}-${reducers}`,
    conf: conf.map(([name, value]) => ({ name, value: String(value) })),
  });
  const response = await server.fetch("/api/jobs", { method: "POST", body });
  const { id } = (await response.json()) as { id: string };
  await howdah.job(id).wait();
  return id;
}

async function timeComparison({ server, pid }: BenchServer, a: string, b: string): Promise<void> {
  let slowest = 0;
  const pings = setInterval(() => {
    void timed(() => server.fetch(`/api/jobs/${a}`)).then((millis) => {
      slowest = Math.max(slowest, millis);
    });
  }, 50);
  const { result, millis, peakBytes } = await measured(pid, async () => {
    const response = await server.fetch(`/api/jobs/${a}/output/compare/${b}`);
    return (await response.json()) as OutputComparison;
  });
  clearInterval(pings);
  const found = `${result.stoppedAt === undefined ? "" : "at least "}${result.differingKeys}`;
  report(
    `${result.read.a.rows} rows, ${found} differ`,
    asMillis(millis),
    asMegabytes(peakBytes),
    `slowest other request ${asMillis(slowest)}`,
  );
}
