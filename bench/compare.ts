import { sourceJob, submit } from "../e2e/support/jobs.ts";
import type { OutputComparison } from "../shared/output-comparison.ts";
import { formatNumber } from "../shared/quantities.ts";
import { SCALES } from "./support/browser.ts";
import { withServer, type BenchServer } from "./support/server.ts";
import { drain, reportWithStall } from "./support/stalls.ts";

/** Which of the rows, numbered `n` of `rows`, have another value in the second output. */
const CHANGES = {
  "none differs": "false",
  "one in 100,000 differs": "n % 100_000 === 1",
  "half differ": "n % 2 === 1",
  "the last tenth differ": "n >= 0.9 * rows",
};

/** Reading a job's output: its first lines, its largest values, and against another job's. */
export async function run(): Promise<void> {
  for (const scale of SCALES) await withServer((bench) => timeOutputs(bench, 1_000_000 * scale));
}

async function timeOutputs({ server, howdah }: BenchServer, rows: number): Promise<void> {
  await howdah.fs.create("/in", Buffer.from("\n"));
  const write = async (output: string, reducers: number, change: string): Promise<string> => {
    const program = sourceJob(`reducers: ${reducers}, map(_line, ctx) {
      for (let n = 0, rows = ${rows}; n < rows; n++) ctx.write("customer-" + n, ${change} ? 2 : 1);
    }`);
    return (await (await submit(server, { program, inputs: ["/in"], output })).wait()).id;
  };
  const time = (what: string, work: () => Promise<unknown>): Promise<void> =>
    reportWithStall(server, `${formatNumber(rows)} rows: ${what}`, work);

  const output = `/api/jobs/${await write("/plain", 1, "false")}/output`;
  await time("the first lines", () => drain(server, output));
  await time("the largest values", () => drain(server, `${output}/largest`));
  for (const [what, change] of Object.entries(CHANGES)) {
    const other = await write(`/${what}`, 3, change);
    await time(`compare, ${what}`, async () => {
      const { differingKeys }: OutputComparison = await server.json(`${output}/compare/${other}`);
      if (differingKeys > 0 !== (change !== "false")) throw new Error(`Wrong result where ${what}`);
    });
  }
}
