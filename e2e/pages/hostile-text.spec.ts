import { readFileSync } from "node:fs";
import { Howdah } from "../../apps/client/howdah.ts";
import { encodePath } from "../../shared/paths.ts";
import { test } from "../support/explorer.ts";
import { expectState, startJob } from "../support/job-pages.ts";
import { expect } from "../support/pages.ts";

const MARKUP = `"'><img src=x class=planted>`;

test("markup in names, contents, counters, settings and errors stays text", async ({
  page,
  server,
  explorer,
}) => {
  const expectText = async (url: string) => {
    await page.goto(url);
    await expect(page.getByRole("main").getByText(MARKUP).first()).toBeAttached();
    await expect(page.locator(".planted")).toHaveCount(0);
  };
  const file = `/${MARKUP}/${MARKUP}.txt`;
  await new Howdah(server).fs.create(file, Buffer.from(`inside ${MARKUP}\n`));
  const { id } = await startJob(server, {
    name: MARKUP,
    files: [`${MARKUP}\n`],
    conf: { [MARKUP]: MARKUP },
    map: `ctx.counter(line, line).increment(1); console.log(line); throw new TypeError(line);`,
  });
  const { token } = await server.json(`/api/jobs/${id}/shares`, { body: { shows: ["data"] } });

  await expectText(`/explorer${encodePath(`/${MARKUP}`)}`);
  await expectText(`/explorer${encodePath(file)}`);
  await expect(page.getByText(`inside ${MARKUP}`)).toBeVisible();
  await expectText("/jobhistory");
  for (const url of [`/jobhistory/job/${id}`, `/share/${token}`]) {
    await expectText(url);
    await expectState(page, "Failed");
    await expect(page.getByText(`TypeError: ${MARKUP}`).first()).toBeVisible();
    await expect(page.locator(".planted")).toHaveCount(0);
  }

  await expectText(`/launch?from=${id}`);
  await expectText(`/jobhistory/compare?a=${id}&b=${id}`);
  await expectText("/storage?path=/");

  await page.goto(`/jobhistory/job/${id}`);
  await page.getByRole("button", { name: "Export" }).click();
  const { file: report } = await explorer.download(() =>
    page.getByRole("menuitem", { name: "HTML" }).click(),
  );
  const html = readFileSync(report, "utf8");
  expect(html).not.toContain("<img");
  expect(html).toContain("TypeError: &quot;&#x27;&gt;&lt;img");
});
