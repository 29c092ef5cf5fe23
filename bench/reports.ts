import { once } from "node:events";
import { WebSocket } from "ws";
import type { TestServer } from "../e2e/support/howdah.ts";
import { sourceJob, submit } from "../e2e/support/jobs.ts";
import { findInsights } from "../shared/insights/index.ts";
import { taskIdOf } from "../shared/job-ids.ts";
import { formatNumber } from "../shared/quantities.ts";
import { foldEvents } from "../shared/report/fold.ts";
import { asMillis, report, timed } from "./support/bench.ts";
import { SCALES } from "./support/browser.ts";
import { madeUpJob, seedHistory } from "./support/made-up-jobs.ts";
import { withServer, type BenchServer } from "./support/server.ts";
import { command, drain, reportWithStall } from "./support/stalls.ts";

const JOBS = "/ws/v1/history/mapreduce/jobs";
const LINE = `${"x".repeat(999)}\n`;
const XML = { method: "GET", headers: { Accept: "application/xml" } };

/** A long history and a large job, by REST and by command, at the usual size and ten times that. */
export async function run(): Promise<void> {
  for (const scale of SCALES) {
    await withServer(({ server }) => timeList(server, 10_000 * scale));
    await withServer(({ server }) => timeJob(server, 5000 * scale));
    await withServer((bench) => timeLiveJob(bench, 5000 * scale));
  }
}

async function timeList(server: TestServer, count: number): Promise<void> {
  await seedHistory(
    server,
    Array.from({ length: count }, (_, index) => [`job_1_${index}`, 0]),
  );
  await timeEach(server, `${formatNumber(count)} jobs`, {
    "the first page": () => drain(server, "/api/jobs"),
    "a search": () => drain(server, "/api/jobs?search=count+9999"),
    "sorted by duration": () => drain(server, "/api/jobs?sort=duration"),
    "JobHistory's whole list": () => drain(server, JOBS),
    "the same as XML": () => drain(server, JOBS, XML),
    "job -list all": () => command(server, "job", "-list", "all"),
  });
}

async function timeJob(server: TestServer, tasks: number): Promise<void> {
  const [id, size] = ["job_2_0001", `${formatNumber(tasks)} tasks`];
  await seedHistory(server, [[id, tasks]]);
  const { token } = await server.json(`/api/jobs/${id}/shares`, { body: {} });
  await timeEach(server, size, {
    "the report's events": () => drain(server, `/api/jobs/${id}/events`),
    "the same by a share link": () => drain(server, `/api/shared/${token}/events`),
    "JobHistory's job, first read": () => drain(server, `${JOBS}/${id}`),
    "its counters": () => drain(server, `${JOBS}/${id}/counters`),
    "its tasks": () => drain(server, `${JOBS}/${id}/tasks`),
    "one task's attempts": () =>
      drain(server, `${JOBS}/${id}/tasks/${taskIdOf(id, "MAP", tasks - 1)}/attempts`),
    "job -status": () => command(server, "job", "-status", id),
    "job -history all": () => command(server, "job", "-history", "all", id),
    delete: () => drain(server, `/api/jobs/${id}`, { method: "DELETE" }),
  });
  const folded = foldEvents(undefined, madeUpJob(id, tasks));
  const millis = await timed(async () => findInsights(folded, { configuration: [], sources: [] }));
  report(`${size}: insights`, asMillis(millis));
}

/** A real job of tiny maps, of which the first prints a line. */
async function timeLiveJob({ server, howdah }: BenchServer, tasks: number): Promise<void> {
  await howdah.fs.create("/in", Buffer.alloc(tasks * LINE.length, LINE));
  const { id } = await submit(server, {
    program: sourceJob(`map(line, ctx) { if (ctx.offset === 0) console.log(line); }`),
    inputs: ["/in"],
    output: "/out",
    conf: [{ name: "mapreduce.input.fileinputformat.split.maxsize", value: `${LINE.length}` }],
  });
  const watch = (): Promise<unknown> =>
    once(new WebSocket(`${server.url}/api/events?job=${id}&token=${server.token}`), "close");
  await timeEach(server, `${formatNumber(tasks)} tasks`, {
    "run, with five sockets watching": () => Promise.all(Array.from({ length: 5 }, watch)),
    "job -logs": () => command(server, "job", "-logs", id),
  });
}

async function timeEach(
  server: TestServer,
  size: string,
  works: Readonly<Record<string, () => Promise<unknown>>>,
): Promise<void> {
  for (const [what, work] of Object.entries(works)) {
    await reportWithStall(server, `${size}: ${what}`, work);
  }
}
