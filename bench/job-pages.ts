import type { Page } from "@playwright/test";
import { jhistOf, RETRIED_JOB, JOB } from "../server/jobs/import/test-support.ts";
import { formatNumber } from "../shared/quantities.ts";
import { SCALES, shown, timeLoad, timeSteps, withPage } from "./support/browser.ts";
import { salesFile } from "./support/inputs.ts";
import { withServer, type BenchServer } from "./support/server.ts";

/** Sums by customer, and keeps as many counters and prints as many lines as it is told to. */
const CODE = `import { defineJob, sum } from "howdah";
let seen = 0;
export default defineJob({ key: "text", value: "long", reduce: sum, map(line, ctx) {
  const [customer, , amount] = line.split(",");
  const kinds = Number(ctx.conf.get("kinds"));
  if (seen++ < kinds) console.log(line.repeat(4));
  ctx.counter("Amounts", "kind " + (amount % kinds)).increment(1);
  ctx.write(customer, Number(amount) + (amount % 100 ? 0 : Number(ctx.conf.get("bonus"))));
} });`;

/** The pages of jobs that really run, with many tasks, counters and logs. */
export async function run(): Promise<void> {
  for (const scale of SCALES) {
    await withServer((bench) =>
      withPage(bench.server, async (page) => {
        await timeReport(page, bench, scale);
        await timeManyTasks(page, bench, 500 * scale);
        await timeImport(page, 50 * scale);
      }),
    );
  }
}

async function timeReport(
  page: Page,
  { server, howdah, put }: BenchServer,
  scale: number,
): Promise<void> {
  const [rows, kinds] = [100_000 * scale, 190 * scale];
  const input = await put(salesFile(rows), "/sales.csv");
  const start = async (bonus: number): Promise<string> => {
    const conf = Object.entries({
      kinds,
      bonus,
      "mapreduce.input.fileinputformat.split.maxsize": 300_000,
    });
    const body = {
      program: { kind: "source", fileName: "job.ts", code: CODE },
      inputs: [input],
      output: `/out-${bonus}`,
      conf: conf.map(([name, value]) => ({ name, value: String(value) })),
    };
    return (await server.json("/api/jobs", { body })).id;
  };
  const [a, what] = [await start(0), `${formatNumber(rows)} rows, ${formatNumber(kinds)} counters`];
  const job = `/jobhistory/job/${a}`;
  await timeLoad(page, `${what}: watch it run`, job, "[aria-label='Largest values']");
  await timeLoad(page, `${what}: open`, job, "[aria-label='Largest values']");
  await timeLoad(page, `${what}: counters`, `${job}?tab=counters`, "[data-part]");
  await timeSteps(page, `${what}: search them`, () =>
    page.locator("[type=search]").pressSequentially("kind 18"),
  );
  const task = `${job}?task=${a.replace("job", "task")}_m_000000`;
  await timeLoad(page, `${what}: a task's log`, task, "[aria-label=stdout]");
  await page.goto(job);
  await shown(page, "[aria-label='Largest values']");
  await timeSteps(page, `${what}: follow a key`, async () => {
    await page.click("a[aria-label^='Follow ']");
    await shown(page, "[aria-label='Reduce received']");
  });
  const b = await start(1);
  await howdah.job(b).wait();
  await timeLoad(
    page,
    `${what}: compare`,
    `/jobhistory/compare?a=${a}&b=${b}`,
    "[aria-label='Rows that differ']",
  );
}

async function timeManyTasks(page: Page, { howdah }: BenchServer, maps: number): Promise<void> {
  await howdah.fs.create("/words.txt", Buffer.from("the words\n".repeat(maps)));
  const conf = { "mapreduce.input.fileinputformat.split.maxsize": 10 };
  const { id } = await howdah.submit({
    job: "wordcount",
    input: "/words.txt",
    output: "/counts",
    conf,
  });
  await timeLoad(
    page,
    `${formatNumber(maps)} tasks: watch them run`,
    `/jobhistory/job/${id}`,
    "[aria-label='Largest values']",
  );
}

async function timeImport(page: Page, count: number): Promise<void> {
  const history = jhistOf(RETRIED_JOB, "Json").toString();
  const files = Array.from({ length: count }, (_, index) => ({
    name: `${index}.jhist`,
    mimeType: "text/plain",
    buffer: Buffer.from(history.replaceAll(JOB.slice(4), `1700000000000_${1000 + index}`)),
  }));
  await page.goto("/jobhistory");
  await page.getByRole("button", { name: "Import" }).click();
  await timeSteps(page, `${count} small histories: import`, async () => {
    await page.setInputFiles("[type=file]", files);
    await shown(page, "[role=note]", `Imported ${count} jobs`);
  });
}
