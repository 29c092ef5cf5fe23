import which from "which";
import { writeLocal } from "../support/files.ts";
import { expectState, startJob } from "../support/job-pages.ts";
import { dropFiles, expect, expectAccessible } from "../support/pages.ts";
import { test } from "../support/studio.ts";

const MAPPER = `import sys

for line in sys.stdin:
    city, units = line.rstrip("\\n").split(",")
    if units == "":
        untis = 0
    print(f"{city}\\t{int(units)}")
`;
const REDUCER = `import sys
from itertools import groupby

rows = (line.split("\\t") for line in sys.stdin)
for city, group in groupby(rows, key=lambda row: row[0]):
    print(f"{city}\\t{sum(int(units) for _, units in group)}")
`;

test("a Python typo is traced to its record, fixed, and rerun with a combiner and bzip2", async ({
  page,
  explorer,
  studio,
}, info) => {
  test.skip(
    !["python3", "python", "py"].some((name) => which.sync(name, { nothrow: true })),
    "Python is not installed",
  );
  await page.goto("/launch");
  await expect(page.getByRole("radio", { name: /^Word count/ })).toBeChecked();
  const sales = `${"oslo,2\n北京,3\n".repeat(3)}lima,\noslo,1\n`;
  await dropFiles(
    page,
    writeLocal(info.outputDir, { "mapper.py": MAPPER, "reducer.py": REDUCER, "销售.csv": sales }),
  );
  await page.getByRole("link", { name: "Open it as the job" }).first().click();
  await expect(page.getByRole("tab")).toHaveText(["mapper.py", "reducer.py"]);
  await studio.launch();

  await expectState(page, "Failed");
  await expect(studio.failure.getByRole("heading")).toContainText("ValueError");
  for (const [name, text] of [
    ["Code", "int(units)"],
    ["Record", "lima,"],
    ["Stack trace", "Traceback"],
  ]) {
    await expect(studio.failure.getByRole("region", { name })).toContainText(text);
    await expect(studio.failure.getByRole("region", { name })).toBeInViewport({ ratio: 1 });
  }
  await expectAccessible(page, "debug-failed");
  await page.getByRole("link", { name: "Debug this record" }).click();
  await expect(page.locator(".cm-failedLine")).toContainText("int(units)");
  await expectAccessible(page, "debug-opened");

  await studio.retype("untis", "units = 0");
  await studio.try();
  await expect(studio.stage("Input")).toHaveText(["lima,", "oslo,1"]);
  await expect(studio.stage("Result")).toHaveText(["lima 0", "oslo 1"]);
  await expect(studio.failure).toBeHidden();
  await page.getByRole("combobox", { name: "Combiner" }).click();
  await page.getByRole("option", { name: "reducer.py" }).click();
  await page.getByLabel("Output codec").selectOption("bzip2");
  await studio.try();
  await expect(studio.stage("Combined")).toHaveCount(2);
  await expect(studio.check).toContainText("No difference");
  await expectAccessible(page, "debug-fixed");
  await studio.launch();

  await expectState(page, "Succeeded");
  await expect(page.getByRole("region", { name: "Output lines" }).getByRole("row")).toHaveText([
    "lima0",
    "oslo7",
    "北京9",
  ]);
  await page.getByRole("link", { name: /^1 file/ }).click();
  await explorer.names.filter({ hasText: /\.bz2$/ }).click();
  await page.getByRole("region", { name: "File content" }).getByText("北京").hover();
  await expectAccessible(page, "follow-from-file");
  await page.getByRole("region", { name: "File content" }).getByText("北京").hover();
  await page.getByRole("link", { name: "Follow 北京" }).click();
  await expect(page.getByRole("region", { name: "Combiner made" })).toHaveText("9");
});

const MEAN = `import { defineJob } from "howdah";

function mean(city, scores, ctx) {
  const all = [...scores];
  ctx.write(city, all.reduce((total, score) => total + score) / all.length);
}

export default defineJob({
  name: "mean score",
  key: "text",
  value: "double",
  map(line, ctx) {
    const [city, score] = line.split(",");
    ctx.write(city, Number(score));
  },
  combine: mean,
  reduce: mean,
});
`;

test("a mean as its own combiner is flagged, compared with the right run, and followed", async ({
  page,
  files,
  studio,
}) => {
  await files.put({
    "scores/a.csv": "北京,10\n北京,20\n北京,30\noslo,4\n",
    "scores/b.csv": "北京,60\noslo,8\n",
  });
  await page.goto("/launch?input=scores");
  await studio.newJob("TypeScript");
  await studio.write(MEAN);
  await studio.try();
  await studio.stage("Result").filter({ hasText: "北京" }).click();
  await expect(studio.stage("Input").and(page.locator("[aria-pressed=true]"))).toHaveCount(4);
  await expect(studio.stage("Groups")).toHaveText(["oslo 4.0, 8.0", "北京 20.0, 60.0"]);
  await page.getByRole("button", { name: "May be wrong on a cluster" }).click();
  await expect(
    studio.check.getByRole("table", { name: "With the combiner run once" }).getByRole("cell"),
  ).toHaveText(["北京", "30", "40"]);
  await expectAccessible(page, "check-flagged");
  await studio.launch();
  await expectState(page, "Succeeded");

  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await studio.retype("combine: mean", "// No combiner.");
  await studio.try();
  await expect(studio.check).toContainText("No difference");
  await studio.launch();
  await expectState(page, "Succeeded");
  await page.getByRole("link", { name: "Compare" }).click();
  await page.getByRole("list", { name: "Runs" }).getByRole("link").click();
  const cells = page.getByRole("table", { name: "Rows that differ" }).getByRole("cell");
  await expect(cells).toHaveText(["北京 40", "北京 30"]);

  await cells.first().getByRole("link", { name: "Follow 北京" }).click();
  const step = (name: string) =>
    page.getByRole("dialog").getByRole("region", { name }).getByRole("listitem");
  await expect(step("Input lines")).toHaveText([/北京,10/, /北京,20/, /北京,30/, /北京,60/]);
  await expect(step("Combiner made")).toHaveText(["20.0", "60.0"]);
  await expect(step("Reduce received")).toHaveText(["20.0", "60.0"]);
  await expectAccessible(page, "follow");

  await files.put({ "scores/b.csv": "北京,90\n" });
  await page.reload();
  await page.getByRole("button", { name: "Follow this row" }).click();
  await expect(page.getByRole("dialog")).toContainText("The input has changed");
  await page.keyboard.press("Escape");
  await page.getByLabel("Key to follow").fill("oslo");
  await page.keyboard.press("Enter");
  await expect(step("Input lines")).toHaveText([/oslo,4/]);
});

test("a skewed job names its hot key, and an endless loop is stopped while other jobs go on", async ({
  page,
  files,
  server,
  explorer,
  studio,
}) => {
  const visits = Array.from({ length: 200_000 }, (_, n) => (n % 4 ? "guest" : `user${n % 999}`));
  await files.put({ "visits.txt": `${visits.join("\n")}\n` });
  await page.goto("/launch?input=visits.txt");
  await studio.newJob("TypeScript");
  await expect(studio.editor).toBeVisible();
  await page.getByRole("spinbutton", { name: "Reducers" }).fill("3");
  await studio.launch();
  await expect(page.getByRole("list", { name: "Hot keys" })).toHaveText(/guest.*150,000 records/);

  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await studio.retype("ctx.write", "while (first);");
  await studio.try();
  await expect(explorer.button("Stop")).toBeVisible();
  const other = await startJob(server);
  const stateOfOther = async () =>
    (await (await server.fetch(`/ws/v1/history/mapreduce/jobs/${other.id}`)).json()).job.state;
  await expect.poll(stateOfOther).toBe("SUCCEEDED");
  await expect(studio.failure).toContainText("stopped after 5 s");

  await page.getByRole("combobox", { name: "Add a property" }).fill("timeout");
  await expectAccessible(page, "property-offered");
  await page.getByRole("option", { name: /^mapreduce\.task\.timeout/ }).click();
  await page.keyboard.type("1000");
  await page.getByRole("combobox", { name: "Add a property" }).fill("mapreduce.map.maxattempts=1");
  await studio.launch();
  await expectState(page, "Failed");
  await expect(studio.failure).toContainText(/progress|timed out/i);
});
