import { mkdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { test as base } from "../support/explorer.ts";
import { writeLocal } from "../support/files.ts";
import { dropFiles, expect, expectAccessible } from "../support/pages.ts";
import { buildJar, failOver, freshFolder, hdfs, startAttached, URI } from "./support.ts";

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, provide) => {
    const server = await startAttached();
    await provide(server);
    await server.stop();
  },
});

const LINE = "the elephant carries the howdah and the howdah carries the rider\n";
const LINES = 300_000;
const SLOWLY = { timeout: 150_000 };

test("upload, count words on YARN, watch the counters and read the output, across a failover", async ({
  page,
  explorer,
}, info) => {
  const top = freshFolder();
  await hdfs.mkdirs(`${top}/in`);
  const place = page.getByRole("region", { name: "File system" });
  await page.goto("/");
  await place.getByRole("link", { name: URI }).click();
  await expect(place.locator("[aria-current]")).toHaveText(URI);

  await page.goto(`/cluster/explorer${top}/in`);
  await expect(page.getByText(/is empty/)).toBeVisible();
  const files = { "story.txt": LINE.repeat(LINES), "故事.txt": "大象 the 大象\n" };
  await dropFiles(page, writeLocal(info.outputDir, files));
  await expect(explorer.names).toHaveText(Object.keys(files));
  await expectAccessible(page, "cluster-explorer");
  await explorer.tray.getByRole("link", { name: "Run a job on these" }).click();

  await page.waitForURL(/cluster\/launch/);
  // With the reducer held back, the maps' counters are seen to move before its own.
  await page.goto(`${page.url()}&D=mapreduce.job.reduce.slowstart.completedmaps=1`);
  await page.getByLabel("Output folder").fill(`${top}/out`);
  await expect(page.getByText(/Reads .* from 2 files/)).toBeVisible();
  await expectAccessible(page, "cluster-launch");
  await explorer.button("Launch Word count").click();

  const state = page.getByRole("status", { name: "Job state" });
  const records = page
    .getByRole("table", { name: "Counters" })
    .getByRole("row", { name: /Map input records/ });
  await expect(state).toBeVisible();
  const failingOver = failOver();
  await expect(records).toContainText(/[1-9]/, SLOWLY);
  await expect(state).toHaveText("Running");
  await expect(page.getByRole("row", { name: /Reduce output records 0 7 7/ })).toHaveCount(0);
  await failingOver;
  await expect(state).toHaveText("Succeeded", SLOWLY);
  await expect(records).toContainText("300,001");
  await expect(page.getByRole("row", { name: /Reduce output records 0 7 7/ })).toBeVisible();
  await expect(page.getByRole("list", { name: "Largest values" })).toContainText(/the.*1,200,001/);
  await expectAccessible(page, "cluster-job");

  await page.goto("/jobhistory");
  await expectAccessible(page, "cluster-jobs");
  await page.getByRole("link", { name: `${URI}${top}/out` }).click();
  await expect(page.getByText("Output of")).toBeVisible();
  await explorer.choose("part-r-00000", "Copy to the embedded store");
  await explorer.submitDialog();
  for (const prefix of ["/cluster", ""]) {
    await page.goto(`${prefix}/explorer${top}/out/part-r-00000`);
    await expect(page.getByText("大象")).toBeVisible();
  }

  await place.getByRole("link", { name: "Connections" }).click();
  const nameNodes = page.getByRole("listitem").filter({ hasText: /^\w+NameNode/ });
  await expect(nameNodes.filter({ hasText: "Standby" })).toHaveCount(1);
  await expectAccessible(page, "cluster-connections");
});

test("a jar dropped on the launch page runs, in the same live report", async ({
  page,
  explorer,
}, info) => {
  const top = freshFolder();
  await hdfs.create(`${top}/in`, Buffer.from("ant zebra\n"));
  mkdirSync(info.outputDir, { recursive: true });
  const jar = await buildJar(info.outputDir);
  await page.goto("/launch");
  await expect(explorer.button("Run a Java jar")).toBeVisible();
  await dropFiles(page, [jar]);
  await page.getByLabel("Class and arguments").fill(`WordCount ${top}/in ${top}/out`);
  await expectAccessible(page, "cluster-jar");
  await explorer.dialog.getByRole("button", { name: "Launch" }).click();
  await expect(page.getByRole("status", { name: "Job state" })).toHaveText("Succeeded", SLOWLY);
  await expect(page.getByRole("row", { name: /Letters\D*8/ })).toBeVisible();
  await expect(page.getByRole("list", { name: "Largest values" })).toContainText("zebra");
  await expect(explorer.button("Run again")).toHaveCount(0);
  expect(await text(await hdfs.open(`${top}/out/part-r-00000`))).toBe("ant\t1\n");
});
