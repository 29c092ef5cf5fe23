import { setTimeout as pause } from "node:timers/promises";
import { asMegabytes, asMillis, measured, percentile, report, timed } from "./support/bench.ts";
import { withPage } from "./support/browser.ts";
import { repeatedTo, salesRows } from "./support/inputs.ts";
import { withServer } from "./support/server.ts";

const INPUTS = { "1 MB": 1e6, "5 GB": 5e9 };
const RUNS = 9;
/** The least time that a person takes to change the code again. */
const THINKING_MILLIS = 1000;

/** "Try" and what goes with it, which should take as long on any size of input. */
export async function run(): Promise<void> {
  await withServer(async ({ server, pid, howdah }) => {
    const post = async (path: string, body: object): Promise<void> => {
      const response = await server.fetch(`/api/jobs/${path}`, {
        method: "POST",
        body: JSON.stringify(body),
      });
      const answer = await response.text();
      if (!response.ok || answer.includes('"failure"')) throw new Error(answer);
    };
    for (const [size, bytes] of Object.entries(INPUTS)) {
      const input = `/sales-${bytes}.csv`;
      const piece = salesRows();
      await howdah.fs.create(input, repeatedTo(bytes, piece));
      const job = (run: number): object => ({
        program: salesJob(run),
        inputs: [input],
        output: "/out",
      });
      const offset = Math.floor(bytes / piece.length / 2) * piece.length;
      const from = { file: input, offset, splitStart: offset - (offset % 2 ** 25) };
      const cases: Record<string, (run: number) => Promise<void>> = {
        Try: (run) => post("try", job(run)),
        "Try from a record in the middle": (run) => post("try", { ...job(run), from }),
        "Before launch": (run) => post("preflight", job(run)),
        "Cluster check": (run) => post("check", job(run)),
      };
      for (const [name, work] of Object.entries(cases)) {
        const { result, peakBytes } = await measured(pid, () => pacedMillis(work));
        report(`${name}, ${size}, by REST`, ...result, `peak ${asMegabytes(peakBytes)}`);
      }
    }

    await withPage(server, async (page) => {
      await page.goto(`/launch?input=/sales-${INPUTS["5 GB"]}.csv`);
      await page.getByRole("button", { name: "Edit Word count" }).click();
      await page.locator(".cm-content").click();
      await page.keyboard.press("ControlOrMeta+End");
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        await page.keyboard.press("Enter");
        await pause(THINKING_MILLIS);
        times.push(await page.evaluate<number>(TRY_IN_PAGE));
      }
      report("Try, 5 GB, from the click until its stages are drawn", ...spread(times));
    });
  });
}

const TRY_IN_PAGE = `new Promise((resolve, reject) => {
  const start = performance.now();
  [...document.querySelectorAll("button")].find((button) => button.textContent === "Try").click();
  const look = () => {
    const problem = document.querySelector('[role="alert"], [aria-label="Why it failed"]');
    if (problem) return reject(new Error(problem.textContent));
    const isDrawn = /^Ran in [^]*s\\.$/.test(document.querySelector('[aria-label="Try status"]')?.textContent);
    requestAnimationFrame(isDrawn ? () => resolve(performance.now() - start) : look);
  };
  look();
})`;

async function pacedMillis(work: (run: number) => Promise<void>): Promise<string[]> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await pause(THINKING_MILLIS);
    times.push(await timed(() => work(run)));
  }
  return spread(times);
}

function spread(times: readonly number[]): string[] {
  return [asMillis(percentile(times, 0.5)), `slowest ${asMillis(Math.max(...times))}`];
}

/** Its code differs each time, as it does for a user. */
function salesJob(run: number): object {
  const code = `import { defineJob, sum } from "howdah";
export default defineJob({
  key: "text",
  value: "long",
  map(line, ctx) {
    const [, day, amount] = line.split(",");
    ctx.write(day, Number(amount) + ${run});
  },
  combine: sum,
  reduce: sum,
});`;
  return { kind: "source", fileName: "sales.ts", code };
}
