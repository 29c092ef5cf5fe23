import {
  CONSOLE_OUTPUT,
  jhistOf,
  JOB,
  JOB_CONF,
  RETRIED_JOB,
} from "../../server/jobs/import/test-support.ts";
import { writeLocal } from "../support/files.ts";
import { dropFiles, expect, expectAccessible, test } from "../support/pages.ts";

const FILES = { [`${JOB}.jhist`]: jhistOf(RETRIED_JOB, "Binary"), [`${JOB}_conf.xml`]: JOB_CONF };

test("a history's folder dropped on the page opens as its report", async ({ page }, info) => {
  await page.goto("/jobhistory");
  await expect(page.getByRole("button", { name: "Import" })).toBeVisible();
  writeLocal(info.outputPath("done"), FILES);
  await dropFiles(page, [info.outputPath("done")]);
  await expect(page).toHaveURL(new RegExp(`/jobhistory/job/${JOB}`));
  await expect(page.getByRole("main")).toContainText("词频");
});

test("a cut file is refused, and pasted output gives its counters", async ({ page }, info) => {
  await page.goto("/jobhistory");
  await page.getByRole("button", { name: "Import" }).click();
  const cut = { "cut.jhist": jhistOf(RETRIED_JOB, "Json").subarray(0, -40), ...FILES };
  await page.locator("[type=file]").setInputFiles(writeLocal(info.outputPath(), cut));
  await expect(page.getByRole("alert")).toContainText(/cut\.jhist.*cut short/);
  await expect(page.getByRole("dialog").getByRole("link", { name: "词频" })).toBeVisible();
  await expectAccessible(page, "import");

  await page.getByLabel("console output").fill(CONSOLE_OUTPUT);
  await page.getByRole("button", { name: "Import text" }).click();
  await expect(page).toHaveURL(/job_1700000000000_0008/);
  await expect(page.getByRole("main")).toContainText("单词");
  await expectAccessible(page, "imported-console");
});

test("`howdah job -import` prints each job's link, and each refusal", async ({ server }, info) => {
  writeLocal(info.outputPath(), { ...FILES, "notes.txt": "hello" });
  const result = await server.howdah(["job", "-import", "job_*", "notes.txt"], {
    cwd: info.outputPath(),
  });
  expect(result.stdout).toBe(
    `Imported ${JOB} (词频, SUCCEEDED): ${server.url}/jobhistory/job/${JOB}\n`,
  );
  expect(result.stderr).toContain("Cannot import notes.txt");
  expect(result.code).toBe(1);
});
