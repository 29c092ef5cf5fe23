import path from "node:path";
import type { Page } from "@playwright/test";
import { Database } from "../server/db/database.ts";
import { JobStore } from "../server/jobs/job-store.ts";
import { COUNTER_CATALOGUE } from "../shared/counter-catalogue.ts";
import { FILE_SYSTEM_GROUP, JOB_GROUP, type Counters } from "../shared/counters.ts";
import type { JobEvent } from "../shared/job-events.ts";
import { JobScript } from "../shared/report/test-support.ts";
import { asMillis, medianMillis, report } from "./support/bench.ts";
import { loadMillis, scrollFigures, withPage } from "./support/browser.ts";
import { withServer } from "./support/server.ts";

const JOBS = 10_000;
const TASKS = 5000;
const SLOTS = 40;
const LARGE_JOB = "job_2_0001";

/** A long history and a large job, in a real browser. */
export async function run(): Promise<void> {
  await withServer(async ({ server }) => {
    await server.halt();
    seed(server.data);
    await server.resume();
    await withPage(server, timePages);
    const jobs = "/ws/v1/history/mapreduce/jobs";
    for (const url of ["/api/jobs?search=count+9999", jobs, `${jobs}/${LARGE_JOB}/tasks`]) {
      const millis = await medianMillis(5, async () => (await server.fetch(url)).text());
      report(`GET ${url}`, asMillis(millis));
    }
  });
}

async function timePages(page: Page): Promise<void> {
  const job = `/jobhistory/job/${LARGE_JOB}`;
  const row = "[aria-rowindex='2'] a";
  const load = async (what: string, url: string, content: string): Promise<void> =>
    report(what, asMillis(await loadMillis(page, url, content)));

  await load("10,000 jobs: load the list", "/jobhistory", row);
  report("10,000 jobs: scroll", ...(await scrollFigures(page, "[role=grid]", 200)));
  await load("5,000 tasks: load the job, to its state", job, "[data-state]");
  await load("5,000 tasks: to its counters and timeline", job, "[data-part]");
  await load("5,000 tasks: to its table of tasks", `${job}?tab=tasks`, row);
  report("5,000 tasks: scroll", ...(await scrollFigures(page, "[role=grid]", 200)));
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
