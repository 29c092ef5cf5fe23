import { test } from "../support/explorer.ts";
import { HOME, writeLocal } from "../support/files.ts";
import { dropFiles, expect, expectAccessible } from "../support/pages.ts";

test("a first visit is one click from a report", async ({ page, explorer }) => {
  await page.goto("/");
  await expect(page.getByText("Climb aboard")).toBeVisible();
  await expectAccessible(page, "welcome");
  await explorer.button("Count words in sample data").click();
  await expect(page.getByRole("status", { name: "Job state" })).toHaveText("Succeeded");
});

test("an example's sample data comes with its side files", async ({ page, explorer }) => {
  await page.goto("/launch");
  await page.getByRole("radio", { name: /^Map-side join/ }).check();
  await explorer.button("Use sample data").click();
  await expect(page.getByRole("list", { name: "Chosen side files" })).toContainText("shops.csv");
  await expectAccessible(page, "launch-side-files");
  await explorer.button("Launch Map-side join").click();
  await expect(page.getByRole("status", { name: "Job state" })).toHaveText("Succeeded");
});

test("launches on a selection, shows refusals in place, and links the output back", async ({
  page,
  files,
  explorer,
}, info) => {
  await files.put({ "a[1].txt": "to be\n", "a1.txt": "wrong\n", _skipped: "x", "taken/": "" });
  await page.goto("/");
  await explorer.row("a[1].txt").click();
  await explorer.row("_skipped").getByRole("checkbox").click();
  await explorer.button("Run a job on this").click();
  const inputs = page.getByRole("list", { name: "Inputs" });
  await expect(inputs).toContainText("Jobs skip names that start with “_” or “.”");
  await explorer.button(`Remove ${HOME}/_skipped`).click();

  await dropFiles(page, writeLocal(info.outputDir, { "more.txt": "or not to be\n" }));
  await expect(inputs).toContainText("more.txt");
  await page.getByLabel("Input", { exact: true }).fill("missing.txt");
  await page.keyboard.press("Enter");
  await page.getByRole("spinbutton", { name: "Reducers" }).fill("2");
  await expect(page.getByRole("alert")).toContainText(`${HOME}/missing.txt`);
  await expectAccessible(page, "launch-refused");
  await explorer.button(`Remove ${HOME}/missing.txt`).click();
  await expect(page.getByText("Reads 19 B from 2 files, in 2 splits.")).toBeVisible();

  await page.getByLabel("Output folder").fill("taken");
  await explorer.button("Use a fresh name").click();
  await expect(page).toHaveURL(/taken-2/);
  await page.reload();
  await expect(page.getByText("-D mapreduce.job.reduces=2")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+Shift+Enter");
  await expect(page.getByRole("status", { name: "Job state" })).toHaveText("Succeeded");
  const report = page.url();

  await page.goto(`/explorer${HOME}/taken-2`);
  await expect(explorer.names).toHaveText(["_SUCCESS", "part-r-00000", "part-r-00001"]);
  const counts =
    (await files.text("taken-2/part-r-00000")) + (await files.text("taken-2/part-r-00001"));
  expect(counts.trim().split("\n").sort()).toEqual(["be\t2", "not\t1", "or\t1", "to\t2"]);
  await expectAccessible(page, "output-folder");
  await page.getByRole("note").getByRole("link").click();
  await expect(page).toHaveURL(report);
});
