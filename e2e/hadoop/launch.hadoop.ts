import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, test } from "vitest";
import { statusIfExists } from "../../server/fs/walk.ts";
import { TASK_GROUP } from "../../shared/counters.ts";
import { applicationIdOf } from "../../shared/job-ids.ts";
import type { TestServer } from "../support/howdah.ts";
import { cluster, freshFolder, hdfs, reportOf, startAttached, URI } from "./support.ts";

const STAGING = "/tmp/hadoop-yarn/staging";
const ONCE = { "mapreduce.map.maxattempts": 1, "mapreduce.job.reduces": 0 };
const top = freshFolder();
let server: TestServer;
let count = 0;

beforeAll(async () => {
  server = await startAttached();
  await hdfs.create(`${top}/in/a.txt`, Buffer.from("one\ntwo\n"));
  await hdfs.create(`${top}/wide.txt`, Buffer.from("\uFEFFone\n", "utf16le"));
  return () => server.stop();
});

const source = (map: string) => ({
  kind: "source",
  fileName: "job.ts",
  code: `import { defineJob } from "howdah";\nexport default defineJob({ key: "text", value: "long",\nmap(line, ctx) { ${map} } });`,
});

async function submit(
  map: string,
  conf: object = {},
  changes: object = {},
  on = server,
  query = "",
) {
  const output = `${top}/out-${++count}`;
  const body = JSON.stringify({
    program: source(map),
    inputs: [`${top}/in`],
    output,
    fileSystem: URI,
    conf: Object.entries(conf).map(([name, value]) => ({ name, value: String(value) })),
    ...changes,
  });
  const answer = await (await on.fetch(`/api/jobs${query}`, { method: "POST", body })).json();
  return { id: answer.id, refusal: answer.RemoteException?.message, output };
}

describe("before anything is submitted", () => {
  test.each([
    ["an output that exists", {}, { output: `${top}/in` }, "already exists"],
    [
      "a staging folder of the user's choice",
      { "mapreduce.job.dir": top },
      {},
      "Howdah itself sets",
    ],
    ["UTF-16 input", {}, { inputs: [`${top}/wide.txt`] }, "is UTF-16LE"],
    ["another cluster's path", {}, { inputs: ["hdfs://other/in"] }, `is not on ${URI}`],
    [
      "more memory than a container has",
      { "mapreduce.map.memory.mb": 99_999 },
      {},
      "largest container",
    ],
  ])("refuses %s", async (_what, conf, changes, reason) => {
    expect((await submit("", conf, changes)).refusal).toContain(reason);
    expect(await hdfs.list(`${top}/in`)).toHaveLength(1);
  });

  test("refuses a staging folder that belongs to someone else", async () => {
    await hdfs.mkdirs(`${top}/staging/ada/.staging`, { permission: "777" });
    await hdfs.setPermission(top, "777");
    const conf = { "yarn.app.mapreduce.am.staging-dir": `${top}/staging` };
    const { refusal } = await submit("", conf, {}, server, "?user.name=ada");
    expect(refusal).toMatch(/belongs to \S+, not to ada/);
  });
});

test.concurrent("a failure names its line and record, and leaves no output", async () => {
  const { id, output } = await submit(`if (line === "two") throw new Error("No twos");`, ONCE);
  const { state, diagnostic } = await reportOf(server, id);
  expect([state, diagnostic]).toMatchObject([
    "FAILED",
    { message: "No twos", source: { file: "job.ts", line: 3 }, record: { offset: 4, text: "two" } },
  ]);
  expect(await statusIfExists(hdfs, output)).toBeUndefined();
});

test.concurrent("a node without Node says so, and how to mend it", async () => {
  const { id } = await submit("", { ...ONCE, "howdah.node.command": "/no/such/node" });
  expect((await reportOf(server, id)).diagnostic?.message).toMatch(
    /has no Node\.js 20 or later as "\/no\/such\/node".*howdah\.node\.command/,
  );
});

test.concurrent("a shipped Node runs a job, and a map's named output gets through the shuffle", async () => {
  await hdfs.create(
    `${top}/node`,
    Buffer.from(`#!/bin/sh\nSHIPPED=yes exec "${process.execPath}" "$@"\n`),
  );
  const map = `ctx.write(process.env.SHIPPED, 1); ctx.writeTo("旁", line, 2); ctx.counter("a,b", "c").increment();`;
  const { id, output } = await submit(map, { "howdah.node.command": `${URI}${top}/node` });
  const report = await reportOf(server, id);
  expect(report.totals?.total["a,b"], report.diagnostic?.message).toEqual({ c: 2 });
  expect(await text(await hdfs.open(`${output}/part-r-00000`))).toBe("yes\t1\nyes\t1\n");
  expect(await text(await hdfs.open(`${output}/旁-m-00000`))).toBe("one\t2\ntwo\t2\n");
});

test.concurrent("a job keeps its queue and memory, outlives a restart, and is killed cleanly", async () => {
  const own = await startAttached();
  try {
    const conf = { "mapreduce.job.queuename": "reports", "mapreduce.map.memory.mb": 1280 };
    const wait = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;
    const { id, output } = await submit(wait, conf, {}, own);
    await reportOf(own, id, ({ tasks }) => tasks.length > 0);
    await own.halt();
    expect(await cluster.yarn().application(applicationIdOf(id))).toMatchObject({
      state: "RUNNING",
      queue: "root.reports",
      allocatedMB: 1024 + 1280,
    });
    await own.resume();
    expect((await reportOf(own, id, ({ tasks }) => tasks.length > 0)).state).toBe("RUNNING");
    expect((await own.howdah(["job", "-kill", id])).code).toBe(0);
    const { state, user, diagnostic } = await reportOf(own, id);
    expect([state, diagnostic?.message]).toEqual([
      "KILLED",
      expect.stringContaining(`Killed by ${user}`),
    ]);
    for (const left of [output, `${STAGING}/${user}/.staging/${id}`]) {
      expect(await statusIfExists(hdfs, left)).toBeUndefined();
    }
  } finally {
    await own.stop();
  }
});

test.runIf(process.env.HOWDAH_ALL_CASES)(
  "SequenceFiles go out and in, with JobHistory down",
  async () => {
    const alone = await startAttached("--jobhistory", cluster.config.resourceManagers[0]);
    try {
      const conf = {
        "mapreduce.job.outputformat.class": "SequenceFileOutputFormat",
        "mapreduce.output.fileoutputformat.compress": true,
      };
      const first = await submit("ctx.write(line, 2n ** 60n);", conf, {}, alone);
      const { totals } = await reportOf(alone, first.id);
      expect(totals?.total[TASK_GROUP]).toMatchObject({ REDUCE_OUTPUT_RECORDS: 2 });
      const program = source("ctx.write(...line);");
      program.code = program.code.replace("key:", `input: "sequenceFile", key:`);
      const second = await submit("", {}, { program, inputs: [first.output] }, alone);
      await reportOf(alone, second.id);
      expect(await text(await hdfs.open(`${second.output}/part-r-00000`))).toBe(
        `one\t${2n ** 60n}\ntwo\t${2n ** 60n}\n`,
      );
    } finally {
      await alone.stop();
    }
  },
);

test.runIf(process.env.HOWDAH_ALL_CASES).concurrent.each([
  [110, /^SUCCEEDED 110$/],
  [111, /limit.*110|110.*limit|more than 110/],
])("a job with %d counters of its own", async (counters, expected) => {
  const map = `for (let n = 0; n < ${counters}; n++) ctx.counter("g", "c" + n).increment();`;
  const { state, diagnostic, totals } = await reportOf(server, (await submit(map, ONCE)).id);
  const end = diagnostic?.message ?? `${state} ${Object.keys(totals?.total.g ?? {}).length}`;
  expect(end).toMatch(expected);
});

test("a queue that does not exist is named in the report", async () => {
  const { id, refusal } = await submit("", { "mapreduce.job.queuename": "nowhere" });
  expect(refusal ?? (await reportOf(server, id)).diagnostic?.message).toMatch(/queue.*nowhere/);
});
