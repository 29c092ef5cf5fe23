import path from "node:path";
import type { TestServer } from "../../e2e/support/howdah.ts";
import { DATABASE_FILE } from "../../server/data-folder.ts";
import { Database } from "../../server/db/database.ts";
import { packJob } from "../../server/jobs/event-pages.ts";
import { JobStore } from "../../server/jobs/job-store.ts";
import { COUNTER_CATALOGUE } from "../../shared/counter-catalogue.ts";
import { FILE_SYSTEM_GROUP, JOB_GROUP, type Counters } from "../../shared/counters.ts";
import type { JobEvent } from "../../shared/job-events.ts";
import { JobScript } from "../../shared/report/test-support.ts";

const SLOTS = 40;

/** Restarts the server with these jobs in its history, each an id and a number of maps. */
export async function seedHistory(
  server: TestServer,
  jobs: readonly (readonly [id: string, maps: number])[],
): Promise<void> {
  await server.halt();
  const database = new Database(path.join(server.data, DATABASE_FILE));
  const packed = [];
  for (const [id, maps] of jobs)
    packed.push({ ...(await packJob(madeUpJob(id, maps))), documents: {} });
  new JobStore(database).replace(packed);
  database.close();
  await server.resume();
}

export function madeUpJob(id: string, maps: number): JobEvent[] {
  const start = Date.now() - 3_600_000;
  const script = new JobScript(id, start);
  const tasks = Array.from({ length: maps }, (_, index) => {
    const time = start + 10 + Math.floor(index / SLOTS) * 3000 + (index % SLOTS) * 50;
    const end = { time: time + 1500 + ((index * 7919) % 1400), counters: madeUpCounters(index) };
    return [{ ...script.begin(`m${index}`), time }, script.end(`m${index}`, end)];
  }).flat();
  const finish = script.finish({ time: (tasks.at(-1)?.time ?? start) + 1500 });
  return [...script.start(maps, 0, { time: start, output: `/out/${id}` }), ...tasks, finish];
}

/** All of Hadoop's task counters, as a task on a cluster has. */
export function madeUpCounters(seed: number): Counters {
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
