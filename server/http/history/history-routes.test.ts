import { parseXml } from "@rgrove/parse-xml";
import { expect, test } from "vitest";
import { TASK_GROUP } from "../../../shared/counters.ts";
import { JobScript, records } from "../../../shared/report/test-support.ts";
import { PuppetServer } from "../jobs/test-support.ts";

const JOBS = "/ws/v1/history/mapreduce/jobs";
const JOB = `${JOBS}/job_1_0001`;

async function serverWithJob() {
  const server = await PuppetServer.start();
  const job = new JobScript("job_1_0001", 1000);
  const events = [
    ...job.start(1, 1, { name: "a <b> & c", importedFrom: "jhist" }),
    job.begin("m0"),
    job.end("m0", { state: "FAILED", counters: records(3), diagnostic: { message: "lost" } }),
    job.begin("m0.1"),
    job.end("m0.1", { counters: records(7) }),
    job.begin("r0"),
    job.end("r0", { time: 1106, phaseEnds: { SHUFFLE: 1016, SORT: 1036 } }),
    job.finish({ time: 2000 }),
  ];
  const configuration = [{ name: "db.password", value: "hunter2", source: "-D" }];
  await server.jobs.store.import(events, { configuration, sources: [] });
  return server;
}

test("a job, its counters and its configuration", async () => {
  const server = await serverWithJob();
  expect((await server.json(JOB)).job).toMatchObject({
    state: "SUCCEEDED",
    submitTime: 1000,
    startTime: 1001,
    finishTime: 2000,
    mapsCompleted: 1,
    failedMapAttempts: 1,
    successfulMapAttempts: 1,
    avgShuffleTime: 10,
    avgMergeTime: 20,
    avgReduceTime: 70,
  });
  const values = { totalCounterValue: 7, mapCounterValue: 7, reduceCounterValue: 0 };
  expect((await server.json(`${JOB}/counters`)).jobCounters.counterGroup).toEqual([
    { counterGroupName: TASK_GROUP, counter: [{ name: "MAP_INPUT_RECORDS", ...values }] },
  ]);
  expect((await server.json(`${JOB}/conf`)).conf.property).toEqual([
    { name: "db.password", value: "******", source: ["-D"] },
  ]);
});

test("tasks and attempts, each with its own counters", async () => {
  const server = await serverWithJob();
  const task = `${JOB}/tasks/task_1_0001_m_000000`;
  expect((await server.json(`${JOB}/tasks?type=m`)).tasks.task).toMatchObject([
    { type: "MAP", successfulAttempt: "attempt_1_0001_m_000000_1", elapsedTime: 3 },
  ]);
  expect((await server.json(`${task}/attempts`)).taskAttempts.taskAttempt).toMatchObject([
    { state: "FAILED", diagnostics: "lost" },
    { state: "SUCCEEDED", diagnostics: "" },
  ]);
  const { jobTaskCounters } = await server.json(`${task}/counters`);
  expect(jobTaskCounters.taskCounterGroup[0].counter[0].value).toBe(7);
  const failed = await server.json(`${task}/attempts/attempt_1_0001_m_000000_0/counters`);
  expect(failed.jobTaskAttemptCounters.taskAttemptCounterGroup[0].counter[0].value).toBe(3);
});

test.each([
  ["user=ada&queue=default&state=SUCCEEDED&limit=", 1],
  ["startedTimeBegin=1001&finishedTimeEnd=2000", 1],
  ["startedTimeBegin=1002", 0],
  ["finishedTimeEnd=1999", 0],
  ["state=ERROR", 0],
])("the filter %s finds %i", async (query, count) => {
  const server = await serverWithJob();
  expect((await server.json(`${JOBS}?${query}`)).jobs.job).toHaveLength(count);
});

test.each([
  [`${JOBS}?limit=0`, "BadRequestException"],
  [`${JOBS}?startedTimeBegin=2&startedTimeEnd=1`, "BadRequestException"],
  [`${JOB}/tasks?type=x`, "BadRequestException"],
  [`${JOBS}/job_9_0009/conf`, "NotFoundException"],
  [`${JOB}/tasks/task_1_0001_m_000009`, "NotFoundException"],
])("%s is refused with %s", async (url, exception) => {
  const server = await serverWithJob();
  expect(await server.json(url)).toMatchObject({ RemoteException: { exception } });
});

test("a cluster's job names its own masters", async () => {
  const server = await PuppetServer.start();
  const job = new JobScript("job_1_0001", 1000);
  const master = { containerId: "container_1", nodeId: "worker1:1", nodeHttpAddress: "worker1:2" };
  const events = [
    ...job.start(0, 0, { cluster: "hdfs://mycluster" }),
    { type: "masterStarted", time: 1000, ...master },
  ];
  await server.jobs.store.import(events, server.details);
  expect((await server.json(`${JOB}/jobattempts`)).jobAttempts.jobAttempt).toMatchObject([master]);
});

test("XML is served on request", async () => {
  const server = await serverWithJob();
  const response = await server.fetch(JOBS, "GET", undefined, { Accept: "application/xml" });
  const { root } = parseXml(await response.text());
  expect([root?.name, root?.text]).toEqual(["jobs", expect.stringContaining("a <b> & c")]);
});
