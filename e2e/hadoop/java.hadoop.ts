import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buffer, text } from "node:stream/consumers";
import { beforeAll, expect, test, vi } from "vitest";
import { glob } from "../../server/fs/glob.ts";
import { packagePath } from "../../server/package-root.ts";
import { TASK_GROUP } from "../../shared/counters.ts";
import { baseName } from "../../shared/paths.ts";
import type { JobReport } from "../../shared/report/job-report.ts";
import { totalCounters } from "../../shared/report/totals.ts";
import { removeFolder, temporaryFolder, TestServer } from "../support/howdah.ts";
import { install, run } from "./cluster/install.ts";
import {
  buildJar,
  cluster,
  freshFolder,
  hadoop,
  hdfs,
  reportOf,
  startAttached,
  URI,
} from "./support.ts";

const [scratch, top] = [temporaryFolder(), freshFolder()];
let server: TestServer;
let importer: TestServer;
let jar: string;

beforeAll(async () => {
  [server, importer, jar] = await Promise.all([
    startAttached(),
    TestServer.start(),
    buildJar(scratch),
  ]);
  const inputs = { good: "zebra ant zebra\nmole ant ant\n", bad: "ant FAIL\n", slow: "WAIT\n" };
  for (const [name, words] of Object.entries(inputs))
    await hdfs.create(`${top}/${name}`, Buffer.from(words));
  return () => Promise.all([server.stop(), importer.stop()]).then(() => removeFolder(scratch));
});

const upload = (args: string) =>
  server.fetch(`/api/cluster/jars?args=${encodeURIComponent(args)}`, {
    method: "POST",
    body: readFileSync(jar),
  });

async function launch(input: string): Promise<string> {
  return (await (await upload(`WordCount ${top}/${input} ${top}/${input}-out`)).json()).id;
}

/** What a reader takes from a report. */
function essenceOf(report: JobReport) {
  const { id, name, user, state, startTime, finishTime, maps, reduces } = report;
  const attempts = report.tasks.flatMap((task) =>
    task.attempts.map((attempt) => ({
      id: attempt.id,
      states: [task.state, attempt.state],
      times: [attempt.startTime, attempt.updateTime],
      node: attempt.node,
      counters: attempt.counters,
      cause: attempt.diagnostic?.message.trim(),
    })),
  );
  attempts.sort((first, second) => first.id.localeCompare(second.id));
  const totals = totalCounters(report);
  return { id, name, user, state, startTime, finishTime, maps, reduces, totals, attempts };
}

async function expectSameFromJhist(report: JobReport) {
  const pattern = `/tmp/hadoop-yarn/staging/history/done/*/*/*/*/${report.id}-*.jhist`;
  const [file] = await vi.waitUntil(
    async () => glob(hdfs, pattern).then((found) => found.length > 0 && found),
    { timeout: 30_000, interval: 500 },
  );
  const local = path.join(scratch, baseName(file.path));
  writeFileSync(local, await buffer(await hdfs.open(file.path)));
  expect((await importer.howdah(["job", "-import", local])).code).toBe(0);
  expect(essenceOf(await reportOf(importer, report.id))).toEqual(essenceOf(report));
}

test.concurrent("a word count with its own partitioner, by `howdah jar`", async () => {
  const { code, stderr } = await server.howdah([
    "jar",
    jar,
    "WordCount",
    `${top}/good`,
    `${top}/out`,
  ]);
  expect(code, stderr).toBe(0);
  const report = await reportOf(server, /Howdah's report of (job_\w+)/.exec(stderr)![1]);
  expect(report).toMatchObject({
    state: "SUCCEEDED",
    name: "Java word count",
    output: `${URI}${top}/out`,
  });
  expect(totalCounters(report)).toMatchObject({
    Words: { Letters: 23 },
    [TASK_GROUP]: { MAP_OUTPUT_RECORDS: 6, REDUCE_OUTPUT_RECORDS: 3 },
  });
  expect(await text(await hdfs.open(`${top}/out/part-r-00001`))).toBe("zebra\t2\n");
  await expectSameFromJhist(report);

  // A server that never saw it run, and has only the cluster's URLs, finds it in JobHistory.
  const { nameNodes, resourceManagers, historyServer } = cluster.config;
  const urls = ["--namenode", nameNodes.join(), "--resourcemanager", resourceManagers.join()];
  const late = await TestServer.start(...urls, "--jobhistory", historyServer);
  try {
    await expect
      .poll(async () => (await late.howdah(["job", "-list", "all"])).stdout, { timeout: 30_000 })
      .toContain(report.id);
    expect(essenceOf(await reportOf(late, report.id))).toEqual(essenceOf(report));
    const output = await (await late.fetch(`/api/jobs/${report.id}/output`)).json();
    expect(output.lines).toEqual(["ant\t3", "mole\t1", "zebra\t2"]);
  } finally {
    await late.stop();
  }
});

test.concurrent("a failing job gives its exception and its attempt's log", async () => {
  const report = await reportOf(server, await launch("bad"));
  expect(report.state).toBe("FAILED");
  expect(report.diagnostic).toMatchObject({
    message: expect.stringContaining("IllegalStateException: Told to fail"),
    trace: expect.stringContaining("WordCount$Words.map"),
  });
  const [failed] = report.tasks.find(({ state }) => state === "FAILED")!.attempts;
  const logs = await (
    await server.fetch(`/api/jobs/${report.id}/attempts/${failed.id}/logs`)
  ).json();
  expect(logs.stderr).toMatch(/^Saw ant\nSaw FAIL\n/);
  await expectSameFromJhist(report);
});

test.concurrent("a job that `mapred job -kill` ends is reported as killed", async () => {
  const id = await launch("slow");
  await reportOf(server, id, ({ tasks }) => tasks.length > 0);
  await hadoop("job", "-kill", id);
  const report = await reportOf(server, id);
  expect(report.state).toBe("KILLED");
  await expectSameFromJhist(report);
});

test.concurrent("a jar that submits nothing is refused with what it printed", async () => {
  const response = await upload("WordCont");
  expect(response.status).toBe(400);
  expect(await response.text()).toContain("ClassNotFoundException: WordCont");
});

test("the classes that tasks ship are what their sources compile to", async () => {
  const names = ["HowdahFiles", "HowdahPairs", "HowdahText"];
  const shipped = (file: string) => packagePath("server/cluster/task", file);
  const flags = ["--release", "8", "-proc:none", "-cp", (await install()).jars, "-d", scratch];
  await run("javac", [...flags, ...names.map((name) => shipped(`${name}.java`))]);
  for (const file of names.map((name) => `${name}.class`)) {
    expect(readFileSync(path.join(scratch, file))).toEqual(readFileSync(shipped(file)));
  }
});
