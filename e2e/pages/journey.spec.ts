import { gzipSync } from "node:zlib";
import { test } from "../support/explorer.ts";
import { writeLocal } from "../support/files.ts";
import { dropFiles, expect, expectAccessible } from "../support/pages.ts";

const LINE = "the elephant carries the howdah and the howdah carries the rider\n";
/** Compressed, they all go to one task, which is seen running however many cores there are. */
const LINES = 1_500_000;

test("drop files, count their words, watch the counters, share the report, restart", async ({
  page,
  browser,
  server,
  explorer,
  files,
}, info) => {
  await page.goto("/");
  await expect(page.getByText("Climb aboard")).toBeVisible();
  await dropFiles(
    page,
    writeLocal(info.outputDir, {
      "story.txt.gz": gzipSync(LINE.repeat(LINES), { level: 1 }),
      "故事.txt": "大象 the 大象\n",
    }),
  );
  await expect(explorer.names).toHaveText(["story.txt.gz", "故事.txt"]);
  await explorer.tray.getByRole("link", { name: "Run a job on these" }).click();

  await page.getByRole("radio", { name: /^Word count/ }).check();
  await expect(page.getByLabel("Output folder")).toHaveValue(/\/output\/wordcount$/);
  await expectAccessible(page, "launch");
  const frames: string[] = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => frames.push(String(payload))),
  );
  await explorer.button("Launch Word count").click();

  const state = page.getByRole("status", { name: "Job state" });
  const inputRecords = (on: typeof page) =>
    on.getByRole("table", { name: "Counters" }).getByRole("row", { name: /Map input records/ });
  await expect(state).toHaveText("Running");
  await expect(state).toHaveText("Succeeded", { timeout: 60_000 });
  expect(frames.filter((frame) => frame.includes("MAP_INPUT_RECORDS")).length).toBeGreaterThan(1);
  await expect(inputRecords(page)).toContainText("1,500,001");
  await expect(
    page.getByRole("list", { name: "Largest values" }).getByRole("listitem").first(),
  ).toContainText(/the.*6,000,001/);
  expect(await files.text("output/wordcount/part-r-00000")).toBe(
    "and\t1500000\ncarries\t3000000\nelephant\t1500000\nhowdah\t3000000\nrider\t1500000\nthe\t6000001\n大象\t2\n",
  );

  await explorer.button("Share").click();
  const link = await page.getByLabel("Share link").inputValue();
  const report = page.url();
  await server.halt();
  await server.resume();

  const visitor = await browser.newPage();
  await visitor.goto(link);
  await expect(inputRecords(visitor)).toContainText("1,500,001");
  await visitor.goto(report);
  await expect(visitor.getByRole("heading", { name: "Howdah needs its token" })).toBeVisible();
  await visitor.close();

  await page.goto("/jobhistory");
  await expect(page.getByRole("row", { name: /word count/i })).toContainText("Succeeded");
  await page.getByRole("link", { name: "Files" }).click();
  await expect(explorer.names).toHaveText(["output", "story.txt.gz", "故事.txt"]);
});
