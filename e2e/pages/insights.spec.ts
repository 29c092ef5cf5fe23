import { readFileSync } from "node:fs";
import { expectState, startJob } from "../support/job-pages.ts";
import { expect, expectAccessible, test } from "../support/pages.ts";

const SKEWED = {
  name: "visits by user",
  files: ["one line\n"],
  map: `for (let n = 0; n < 200_000; n++) ctx.write(n % 4 ? ["未", "知"].join("") : "user" + (n % 999), 1);`,
  fields: "reduce: sum,",
  conf: { "mapreduce.job.reduces": "3" },
};

test("a skewed job names its hot key, but not in an export or a plain share link", async ({
  page,
  server,
}) => {
  const job = await startJob(server, SKEWED);
  await page.goto(job.page);
  const hotKeys = page.getByRole("list", { name: "Hot keys" });
  await expect(hotKeys).toHaveText(/未知.*150,000 records/);
  await expectAccessible(page, "insights-skew");

  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "JSON" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).not.toContain("未知");

  for (const shows of [[], ["data"]]) {
    const init = { method: "POST", body: JSON.stringify({ shows }) };
    const { token } = await (await server.fetch(`/api/jobs/${job.id}/shares`, init)).json();
    await page.goto(`/share/${token}`);
    await expect(page.getByRole("heading", { name: /overloads? one reducer/ })).toBeVisible();
    await expect(hotKeys).toHaveCount(shows.length);
  }
});

test("a setting is applied with one click, unless the job's code would win", async ({
  page,
  server,
}) => {
  const files = ["to be\n"];
  const job = await startJob(server, { files, conf: { "mapreduce.job.reduces": "8" } });
  await page.goto(job.page);
  const insights = page.getByRole("list", { name: "Insights" });
  await expect(insights).toContainText("7 of 8 reducers got nothing");
  await expectAccessible(page, "insights-setting");
  await page.getByRole("button", { name: "Apply and rerun" }).click();
  await expect(page).not.toHaveURL(job.page);
  await expectState(page, "Succeeded");
  await expect(insights).toBeHidden();
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.getByRole("table", { name: "Properties that differ" })).toContainText(
    /mapreduce\.job\.reduces8-D1-D/,
  );

  await page.goto((await startJob(server, { files, fields: "reducers: 8," })).page);
  await expect(insights).toContainText("wins over -D");
  await expect(insights.getByRole("link", { name: "Edit the code" })).toBeVisible();
  await expect(insights.getByRole("button")).toHaveCount(0);
});
