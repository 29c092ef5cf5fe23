import path from "node:path";
import { chromium, type Page } from "@playwright/test";
import { TestServer } from "../e2e/support/howdah.ts";
import { findBrowser } from "../scripts/find-browser.ts";
import { Database } from "../server/db/database.ts";
import { JobStore } from "../server/jobs/job-store.ts";
import { COUNTER_CATALOGUE } from "../shared/counter-catalogue.ts";
import { FILE_SYSTEM_GROUP, JOB_GROUP, type Counters } from "../shared/counters.ts";
import type { JobEvent } from "../shared/job-events.ts";
import { JobScript } from "../shared/report/test-support.ts";
import { asMillis, medianMillis, percentile, report } from "./support/bench.ts";

const JOBS = 10_000;
const TASKS = 5000;
const SLOTS = 40;
const LARGE_JOB = "job_2_0001";
const RUNS = 5;

/** A long history and a large job, in a real browser. */
export async function run(): Promise<void> {
  const server = await TestServer.start();
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    await server.halt();
    seed(server.data);
    await server.resume();
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(server.link);

    const opening = async (what: string, url: string, content: string): Promise<void> => {
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++)
        times.push(await timeToShow(page, server.url + url, content));
      report(what, asMillis(percentile(times, 0.5)));
    };
    const job = `/jobhistory/job/${LARGE_JOB}`;
    const row = "[aria-rowindex='2'] a";
    await opening("10,000 jobs: open the list", "/jobhistory", row);
    report("10,000 jobs: scroll", await scroll(page));
    await opening("5,000 tasks: open the job, to its state", job, "[data-state]");
    await opening("5,000 tasks: to its counters and timeline", job, "[data-part]");
    await opening("5,000 tasks: to its table of tasks", `${job}?tab=tasks`, row);
    report("5,000 tasks: scroll", await scroll(page));

    for (const url of [
      "/api/jobs?search=count+9999",
      "/ws/v1/history/mapreduce/jobs",
      `/ws/v1/history/mapreduce/jobs/${LARGE_JOB}/tasks`,
    ]) {
      report(
        `GET ${url}`,
        asMillis(await medianMillis(RUNS, async () => (await server.fetch(url)).text())),
      );
    }
  } finally {
    await browser.close();
    await server.stop();
  }
}

function seed(data: string): void {
  const database = new Database(path.join(data, "howdah.db"));
  const store = new JobStore(database);
  const details = { configuration: [], sources: [] };
  database.transaction(() => {
    for (let job = 1; job < JOBS; job++) store.import(madeUpJob(`job_1_${job}`, 2), details);
    store.import(madeUpJob(LARGE_JOB, TASKS), details);
  });
  database.close();
}

/** Each task has all of Hadoop's task counters, as on a cluster. */
function madeUpJob(id: string, maps: number): JobEvent[] {
  const start = Date.now() - 3_600_000;
  const script = new JobScript(id, start);
  const tasks = Array.from({ length: maps }, (_, index) => {
    const time = start + 10 + Math.floor(index / SLOTS) * 3000 + (index % SLOTS) * 50;
    const end = { time: time + 1500 + ((index * 7919) % 1400), counters: madeUpCounters(index) };
    return [{ ...script.begin(`m${index}`), time }, script.end(`m${index}`, end)];
  }).flat();
  const finish = script.finish({ time: tasks.at(-1)!.time + 1500 });
  return [...script.start(maps, 0, { time: start }), ...tasks, finish];
}

function madeUpCounters(seed: number): Counters {
  const groups = COUNTER_CATALOGUE.filter(({ name }) => name !== JOB_GROUP);
  return Object.fromEntries(
    groups.map((group) => {
      const prefix = group.name === FILE_SYSTEM_GROUP ? "HDFS_" : "";
      const values = group.counters.map(([name], index) => [
        prefix + name,
        ((seed + 1) * (index + 1) * 104_729) % 9_999_991,
      ]);
      return [group.name, Object.fromEntries(values)];
    }),
  );
}

/** By the page's own clock, from the start of a full navigation to the first frame with `content`. */
async function timeToShow(page: Page, url: string, content: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(`(async () => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(${JSON.stringify(content)}));
    return performance.now();
  })()`);
}

async function scroll(page: Page): Promise<string> {
  const frames: number[] = await page.evaluate(`(async () => {
    const table = document.querySelector("[role=grid]");
    const times = [];
    for (let frame = 0; frame <= 120; frame++) {
      table.scrollTop += 300;
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  })()`);
  return `${asMillis(percentile(frames, 0.95))} a frame at the 95th percentile`;
}
