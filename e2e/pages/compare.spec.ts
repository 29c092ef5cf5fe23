import { expectState, startJob } from "../support/job-pages.ts";
import { expect, expectAccessible, test } from "../support/pages.ts";

const MEAN = `(key, values, ctx) {
    const all = [...values];
    ctx.write(key, all.reduce((total, value) => total + value) / all.length);
  },`;
const RIGHT = {
  name: "mean score",
  files: ["北京 10\n北京 20\n北京 30\noslo 4\n", "北京 60\noslo 8\nlima 5\n"],
  map: `const [city, score] = line.split(" ");\n    ctx.write(city, Number(score));`,
  fields: `reduce${MEAN}`,
};
const WRONG = {
  ...RIGHT,
  fields: `combine${MEAN}\n  reduce${MEAN}`,
  conf: {
    "mapreduce.job.reduces": "3",
    "mapreduce.output.fileoutputformat.compress": "true",
    "mapreduce.output.fileoutputformat.compress.codec": "BZip2Codec",
  },
};

test("two runs ticked in the list show their one differing row, and its causes", async ({
  page,
  server,
}) => {
  const [right, wrong] = [await startJob(server, RIGHT), await startJob(server, WRONG)];
  await page.goto("/jobhistory");
  for (const { id } of [wrong, right]) await page.getByLabel(`Compare ${id}`).check();
  await expectAccessible(page, "compare-ticked");
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page).toHaveURL(`/jobhistory/compare?a=${right.id}&b=${wrong.id}`);

  const table = (name: string) => page.getByRole("table", { name });
  const cells = table("Rows that differ").getByRole("cell");
  await expect(cells).toHaveText(["北京 30", "北京 40"]);
  await expect(page.getByText("1 key differs")).toBeVisible();
  await expect(page.getByRole("region", { name: "Changes in job.ts" })).toContainText(
    "B  combine(",
  );
  await expect(table("Properties that differ")).toContainText("BZip2Codec");
  await expect(page.getByText("The runs read different files.")).toBeVisible();
  await expect(table("Times")).toContainText("Average reduce");
  await expect(table("Counters")).toContainText("Combine input records07");
  await expect(table("Counters")).not.toContainText("Map input records");
  await expectAccessible(page, "compare");

  await page.getByRole("link", { name: "Swap" }).click();
  await expect(cells).toHaveText(["北京 40", "北京 30"]);
  await cells.first().getByRole("link", { name: "Follow 北京" }).click();
  await expect(page).toHaveURL(new RegExp(`/job/${wrong.id}.*follow`));
});

test("from a job's page the other run is chosen, and what is lacking is said", async ({
  page,
  server,
}) => {
  const broken = await startJob(server, { name: "broken", map: `throw new Error("boom");` });
  const job = await startJob(server);
  await page.goto(job.page);
  await expectState(page, "Succeeded");
  await page.getByRole("link", { name: "Compare" }).click();
  const choices = page.getByRole("list", { name: "Runs" }).getByRole("link");
  await expect(choices).toHaveText([/broken.*Failed/]);
  await expectAccessible(page, "compare-choose");
  await choices.click();
  await expect(page).toHaveURL(`/jobhistory/compare?a=${broken.id}&b=${job.id}`);
  await expect(page.getByText("Run A did not succeed, and left no output.")).toBeVisible();

  await page.goto(`/jobhistory/compare?a=${job.id}&b=${job.id}`);
  await expect(page.getByText("Both runs wrote the same 6 rows")).toBeVisible();
  await expect(page.getByText("Both runs read the same files, unchanged.")).toBeVisible();
  await server.fetch(`/webhdfs/v1${job.output}?op=DELETE&recursive=true`, { method: "DELETE" });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("moved, changed or deleted");
  await page.goto(`/jobhistory/compare?a=job_0_0&b=${job.id}`);
  await expect(page.getByRole("alert")).toContainText("job_0_0");
});
