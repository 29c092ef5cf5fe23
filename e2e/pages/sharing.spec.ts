import { counterTotal, expectState, GATED, openGate, startJob } from "../support/job-pages.ts";
import { expect, expectAccessible, screenshots, test } from "../support/pages.ts";

test("one click gives a live link with no token, which shows more only when told to", async ({
  page,
  server,
  browser,
}) => {
  await page.goto((await startJob(server, GATED)).page);
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByLabel("Share link").inputValue();
  await expect(page.getByText("opens only on this computer")).toBeVisible();
  await expectAccessible(page, "share-dialog");

  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(link);
  await expectState(visitor, "Running");
  openGate(server);
  await expectState(visitor, "Succeeded");
  await expect(counterTotal(visitor, "Map output records")).toHaveText("9");
  await expect(visitor.getByRole("button", { name: /Share|Run again|Delete/ })).toHaveCount(0);
  await expect(visitor.locator("a[href^='/explorer'], a[href$='tab=source']")).toHaveCount(0);
  await expect(visitor.getByRole("heading", { name: "Output", level: 2 })).toHaveCount(0);
  await expectAccessible(visitor, "share-page");

  await Promise.all([
    page.waitForResponse(/shares/),
    page.getByRole("checkbox", { name: "Output" }).click(),
  ]);
  await Promise.all([
    page.waitForResponse(/shares/),
    page.getByLabel("Expiry").selectOption("Expires in a day"),
  ]);
  await server.halt();
  await server.resume();
  await visitor.reload();
  await expect(visitor.getByRole("list", { name: "Largest values" })).toContainText("大象");

  await page.goto("/jobhistory");
  await page.getByRole("button", { name: "Links" }).click();
  await expect(page.getByLabel("Expiry")).toContainText(/Expires \d{4}-/);
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("No job is shared")).toBeVisible();
  await visitor.reload();
  await expect(visitor.getByText("This link does not work")).toBeVisible();
  await screenshots(visitor, "share-revoked");
  await visitor.context().close();
});

test("a link to a failed job gives the kind of error, and not the record", async ({
  page,
  server,
}) => {
  const job = await startJob(server, {
    map: "throw new RangeError(`no salary for ${line}`);",
    files: ["Ada Lovelace\n"],
  });
  const made = await server.fetch(`/api/jobs/${job.id}/shares`, { method: "POST" });
  await page.goto(`/share/${(await made.json()).token}`);
  await expect(page.getByRole("heading", { name: "RangeError: no salary for …" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("Lovelace");
  await screenshots(page, "share-failed");
});
