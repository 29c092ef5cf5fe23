import type { Page } from "@playwright/test";
import { formatNumber } from "../shared/quantities.ts";
import { asMillis, report } from "./support/bench.ts";
import {
  loadMillis,
  SCALES,
  scrollFigures,
  shown,
  timeLoad,
  timeSteps,
  withPage,
} from "./support/browser.ts";
import { seedHistory } from "./support/made-up-jobs.ts";
import { withServer } from "./support/server.ts";

const ROW = "[aria-rowindex='2'] a";

const LARGE_JOB = "job_2_0001";

/** A long history and a large job, in a real browser. */
export async function run(): Promise<void> {
  for (const scale of SCALES) {
    const [jobs, tasks] = [1000 * scale, 500 * scale];
    await withServer(async ({ server }) => {
      const small = Array.from(
        { length: jobs - 1 },
        (_, index) => [`job_1_${index + 1}`, 2] as const,
      );
      await seedHistory(server, [...small, [LARGE_JOB, tasks]]);
      await withPage(server, async (page) => {
        await timeList(page, `${formatNumber(jobs)} jobs`);
        await timeJob(page, `${formatNumber(tasks)} tasks`);
      });
    });
  }
}

async function timeList(page: Page, what: string): Promise<void> {
  report(`${what}: load the list`, asMillis(await loadMillis(page, "/jobhistory", ROW)));
  report(`${what}: scroll`, ...(await scrollFigures(page, "[role=grid]", 200)));
  await timeSteps(page, `${what}: type a search`, async () => {
    await page.locator("[type=search]").pressSequentially("job_2_0");
    await shown(page, "main", "1 matching job");
  });
  await timeSteps(page, `${what}: filter by state`, async () => {
    await page.selectOption("[aria-label=State]", "FAILED");
    await shown(page, "main", "No job matches");
  });
}

async function timeJob(page: Page, what: string): Promise<void> {
  const job = `/jobhistory/job/${LARGE_JOB}`;
  report(
    `${what}: load the job, to its state`,
    asMillis(await loadMillis(page, job, "[data-state]")),
  );
  await timeLoad(page, `${what}: to its counters and timeline`, job, "[data-part]");
  await timeSteps(page, `${what}: zoom in`, () => page.click("[aria-label='Zoom in']"));
  for (const format of ["HTML", "CSV", "JSON"]) {
    await page.getByRole("button", { name: "Export" }).click();
    const item = page.locator("[role=menuitem]", { hasText: format });
    await timeSteps(page, `${what}: export ${format}`, () =>
      Promise.all([page.waitForEvent("download"), item.click()]),
    );
  }
  await timeLoad(page, `${what}: to its table of tasks`, `${job}?tab=tasks`, ROW);
  report(`${what}: scroll`, ...(await scrollFigures(page, "[role=grid]", 200)));
}
