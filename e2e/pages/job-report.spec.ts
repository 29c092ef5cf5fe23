import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { WebSocketRoute } from "@playwright/test";
import {
  COUNT_WORDS,
  counterTotal,
  expectState,
  GATED,
  openGate,
  startJob,
} from "../support/job-pages.ts";
import { expect, expectAccessible, screenshots, test } from "../support/pages.ts";

test("a finished job shows its output, counters, tasks, timeline, configuration and source", async ({
  page,
  server,
}) => {
  const job = await startJob(server, {
    map: `console.log("saw", line);\n    ctx.counter("Words", "Lines").increment(1);\n    ${COUNT_WORDS}`,
    conf: { "db.password": "hunter2", "mapreduce.job.reduces": "2", "mapreduce.job.reducs": "3" },
  });
  const open = (tab: string) =>
    page.getByRole("navigation", { name: "Report" }).getByText(tab).click();
  await page.goto(job.page);
  await expectState(page, "Succeeded");
  await expect(
    page.getByRole("list", { name: "Largest values" }).getByRole("listitem").first(),
  ).toHaveText("to3");
  await expect(page.getByRole("region", { name: "Output lines" })).toContainText("大象");
  await expect(page.getByRole("listitem").filter({ hasText: "Combine" })).toContainText("Combine7");
  await expect(page.getByRole("rowheader").first()).toHaveText("Words");
  await expect(counterTotal(page, "Map output records")).toHaveText("9");
  await expectAccessible(page, "job-succeeded");

  await open("Counters");
  await screenshots(page, "job-counters");
  await page.getByLabel("Search the counters").fill("map output rec");
  await expect(page.getByRole("cell", { name: "before any combiner" })).toBeVisible();
  await page.getByRole("link", { name: "Map output records" }).click();
  await expect(page.getByRole("list", { name: "The tasks with the most" })).toHaveText(
    "m_0000006m_0000013",
  );
  await expectAccessible(page, "job-spread");
  await page.getByRole("link", { name: "m_000001" }).click();
  const task = page.getByRole("dialog");
  await expect(task.getByRole("region", { name: "stdout" })).toHaveText("saw to see 大象");
  await expect(counterTotal(task, "Map output records")).toHaveText("3");
  await expectAccessible(page, "job-task");

  await page.goto(`/jobhistory/tasks/${job.id}/r`);
  await expect(page.getByRole("grid", { name: "Tasks" }).getByRole("link")).toHaveText([
    "r_000000",
    "r_000001",
  ]);
  await expectAccessible(page, "job-tasks");

  await open("Timeline");
  await screenshots(page, "job-timeline");
  const lanes = (await page.getByRole("img", { name: "Timeline of 4 attempts" }).boundingBox())!;
  await page.mouse.move(lanes.x + lanes.width / 4, lanes.y + 5);
  await page.mouse.down();
  await page.mouse.move(lanes.x + lanes.width / 2, lanes.y + 5);
  await page.mouse.up();
  await expect(page).toHaveURL(/zoom=\d+-\d+/);
  await page.getByRole("button", { name: "Show the whole job" }).click();
  await expect(page).not.toHaveURL(/zoom/);

  await open("Configuration");
  await expect(page.getByRole("row", { name: "db.password" })).toHaveText("db.password******-D");
  await expectAccessible(page, "job-configuration");
  await page.getByLabel("Search the configuration").fill("PASSWORD");
  await expect(page.getByRole("cell")).toHaveCount(3);
  const xml = await (await server.fetch(`/jobhistory/downloadconf/${job.id}`)).text();
  expect(xml).toMatch(/db\.password<\/name>\s*<value>\*{6}</);

  await open("Source");
  await expect(page.getByRole("region", { name: "job.ts" })).toContainText("defineJob");
  await screenshots(page, "job-source");
});

test("a running job ends on the exact counters although its socket is cut", async ({
  page,
  server,
}) => {
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket(/api\/events/, (socket) => {
    socket.connectToServer();
    sockets.push(socket);
  });
  await page.goto((await startJob(server, GATED)).page);
  await expectState(page, "Running");
  await expect(counterTotal(page, "Map output records")).toHaveText("6");
  await expectAccessible(page, "job-running");
  await sockets[0].close();
  await expect.poll(() => sockets.length).toBe(2);
  openGate(server);
  await expectState(page, "Succeeded");
  await expect(counterTotal(page, "Map output records")).toHaveText("9");
  await expect(counterTotal(page, "Reduce output records")).toHaveText("6");
});

test("an open page hears that its job died with the server", async ({ page, server }) => {
  await page.goto((await startJob(server, GATED)).page);
  await expectState(page, "Running");
  await server.halt("SIGKILL");
  openGate(server);
  await expect(page.getByText("The connection to the server is lost")).toBeVisible();
  await server.resume();
  await expect(page.getByRole("region", { name: "Why it failed" })).toContainText(
    "stopped unexpectedly",
  );
});

test("a failed job opens on its cause, with a link to the record", async ({ page, server }) => {
  const job = await startJob(server, {
    name: "prices",
    map: `const [item, price] = line.split(",");\n    ctx.write(item, price.trim().length);`,
    files: ["tea,4\n<b>no price</b>\n"],
  });
  await page.goto(job.page);
  const cause = page.getByRole("region", { name: "Why it failed" });
  await expect(cause.getByRole("heading")).toContainText("TypeError");
  await expect(cause.getByRole("mark")).toContainText("price.trim()");
  await expect(cause.getByRole("region", { name: "Record" })).toHaveText("<b>no price</b>");
  await expect(cause.getByRole("link", { name: "offset 6" })).toHaveAttribute(
    "href",
    `/explorer${job.input}/0.txt?offset=6`,
  );
  await expectAccessible(page, "job-failed");
});

test("a job is killed, run again and deleted", async ({ page, server }) => {
  const job = await startJob(server, GATED);
  await page.goto(job.page);
  await page.getByRole("button", { name: "Kill" }).click();
  await page.getByRole("button", { name: "Kill the job" }).click();
  await expectState(page, "Killed");
  await expect(page.getByRole("note")).toContainText("Killed by");
  await screenshots(page, "job-killed");

  openGate(server);
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByLabel("Output folder")).toHaveValue(job.output);
  await page.getByLabel("Output folder").fill(job.input);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("exists");
  await expectAccessible(page, "job-rerun");
  await page.getByLabel("Output folder").fill(job.output);
  await page.keyboard.press("Enter");
  await expectState(page, "Succeeded");

  await page.getByRole("button", { name: "Delete from the history" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("1 job", { exact: true })).toBeVisible();
  await page.goBack();
  await expect(page.getByText("There is no job")).toBeVisible();
});

for (const [name, job, text] of [
  ["map-only", { fields: "reducers: 0," }, "this job is map-only"],
  ["empty", { files: [""] }, "The job wrote no records"],
  ["sequence-file", { fields: `output: "sequenceFile", reduce: sum,` }, "大象"],
] as const) {
  test(`a job that is ${name} looks right`, async ({ page, server }) => {
    await page.goto((await startJob(server, job)).page);
    await expectState(page, "Succeeded");
    await expect(page.getByText(text).first()).toBeVisible();
    expect(await page.getByRole("main").innerHTML()).not.toMatch(/NaN|Infinity|undefined/);
    await screenshots(page, `job-${name}`);
  });
}

test("a report is exported, and its HTML opens with no server", async ({
  page,
  server,
}, testInfo) => {
  const name = "<img src=x> 报告";
  const job = await startJob(server, {
    name,
    map: `ctx.counter("=SUM(A1)", "n").increment(-2);\n    ${COUNT_WORDS}`,
  });
  await page.goto(job.page);
  await expectState(page, "Succeeded");
  const exported = async (format: string) => {
    await page.getByRole("button", { name: "Export" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: format }).click(),
    ]);
    const file = testInfo.outputPath(download.suggestedFilename());
    await download.saveAs(file);
    return { file, text: await readFile(file, "utf8") };
  };
  expect((await exported("CSV")).text).toContain("\r\n'=SUM(A1),'=SUM(A1),n,n,-4,,-4\r\n");
  expect(JSON.parse((await exported("JSON")).text)).toMatchObject({
    name,
    counters: { "=SUM(A1)": { n: -4 } },
  });
  expect((await exported("Text")).text).toContain("Job state: SUCCEEDED\n");
  const html = await exported("HTML");
  expect(html.text).not.toMatch(/<script|<img|<link|href=/);

  await server.halt();
  await page.goto(pathToFileURL(html.file).href);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(counterTotal(page, "Map output records")).toHaveText("9");
  await expect(page.getByRole("list", { name: "Largest values" })).toContainText("大象");
});
