import { test } from "../support/explorer.ts";
import { HOME, writeLocal } from "../support/files.ts";
import { TestServer } from "../support/howdah.ts";
import { expectState, startJob } from "../support/job-pages.ts";
import { dropFiles, expect, expectAccessible } from "../support/pages.ts";

test("a read-only server offers nothing that it would refuse", async ({
  page,
  server,
  files,
  explorer,
}, info) => {
  await files.put({ "a.txt": "a" });
  const job = await startJob(server);
  await page.goto(job.page);
  await expectState(page, "Succeeded");
  await server.halt();
  const readOnly = await TestServer.startWith({ data: server.data }, "--read-only");
  try {
    const refused: string[] = [];
    page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
    const expectOff = async (url: string, ...buttons: string[]) => {
      await page.goto(readOnly.url + url);
      for (const name of buttons) await expect(explorer.button(name)).toBeDisabled();
    };
    await expectOff(`/?token=${readOnly.token}`, "New", "Upload");
    await dropFiles(page, writeLocal(info.outputDir, { "b.txt": "b" }));
    await explorer.row("a.txt").click();
    await page.keyboard.press("Delete");
    await page.keyboard.press(".");
    await expect(page.getByRole("menuitem")).toHaveText([/^Run a job/, /^Download/]);
    await expectAccessible(page, "read-only");
    await expectOff(`/explorer${HOME}/a.txt?view=edit`, "Save");
    await expect(page.getByLabel("Text of")).toHaveAttribute("aria-readonly", "true");
    await expectOff("/jobhistory", "Import");
    await expectOff(job.page, "Run again", "Delete from the history");
    await expect(page.getByRole("region", { name: "Output lines" })).toBeVisible();
    await expect(page.getByRole("link", { name: /^Follow/ })).toHaveCount(0);
    await expectOff(
      `/launch?from=${job.id}`,
      "Launch the job",
      "Try",
      "Check",
      "Save as file",
      "Upload",
      "Use sample data",
    );
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByText("read-only, so it runs no code")).toBeVisible();
    await expectAccessible(page, "read-only-launch");
    expect(refused).toEqual([]);
  } finally {
    await readOnly.halt();
  }
});
