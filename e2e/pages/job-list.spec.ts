import { GATED, openGate, startJob } from "../support/job-pages.ts";
import { expect, expectAccessible, screenshots, test } from "../support/pages.ts";

test("the list is live, and its filters are in the address", async ({ page, server }) => {
  await page.goto("/jobhistory/app");
  await expect(page.getByText("No jobs yet")).toBeVisible();
  await screenshots(page, "jobs-empty");

  await startJob(server, { name: "销量 totals", user: "bo" });
  await startJob(server, { name: "broken", map: `throw new Error("boom");` });
  await startJob(server, GATED);
  const rows = page
    .getByRole("grid", { name: "Jobs" })
    .getByRole("row")
    .filter({ hasText: "job_" });
  await expect(rows).toHaveText([
    /gated count.*Running.*1 of 2/,
    /broken.*Failed/,
    /销量.*Succeeded/,
  ]);
  await expectAccessible(page, "jobs");
  openGate(server);
  await expect(rows.first()).toContainText("Succeeded");

  await page.getByLabel("Search jobs").focus();
  const inputMethod = await page.context().newCDPSession(page);
  for (const text of ["x", "xl"])
    await inputMethod.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await page.keyboard.insertText("销量");
  await page.keyboard.type(" TOTAL");
  await expect(page.getByLabel("Search jobs")).toHaveValue("销量 TOTAL");
  await expect(rows).toHaveText([/销量/]);
  await page.getByLabel("State", { exact: true }).selectOption("Failed");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await page.getByLabel("User", { exact: true }).selectOption("bo");
  await page.reload();
  await expect(rows).toHaveText([/销量/]);
  await page.getByLabel("Submitted until").fill("2001-01-01");
  await page.getByRole("button", { name: "Clear the filters" }).click();

  await page.getByRole("button", { name: "Job", exact: true }).click();
  await expect(rows).toHaveText([/broken/, /gated/, /销量/]);
  await rows.first().getByText("Failed").click();
  await expect(page.getByRole("heading", { name: "boom" })).toBeVisible();
});
