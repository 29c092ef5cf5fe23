import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import {
  CONSOLE_OUTPUT,
  jhistOf,
  JOB,
  JOB_CONF,
  RETRIED_JOB,
} from "../../jobs/import/test-support.ts";
import { PuppetServer } from "./test-support.ts";

const JOBS = "/ws/v1/history/mapreduce/jobs";
const SAMPLES = path.join(process.env.HOWDAH_SHARED ?? "../shared", "jhist");
const HISTORY = jhistOf(RETRIED_JOB, "Binary");

async function upload(server, files) {
  const body = new FormData();
  for (const [name, content] of Object.entries(files))
    body.append("file", new File([content], name));
  const headers = { Authorization: "Bearer test-token" };
  return (await fetch(`${server.url}/api/imports`, { method: "POST", body, headers })).json();
}

test("one file's refusal does not stop the others", async () => {
  const server = await PuppetServer.start();
  const result = await upload(server, {
    "照片.png": Buffer.from("89504e47", "hex"),
    "job.jhist": String(jhistOf(RETRIED_JOB, "Json")).replaceAll("\n", " \r\n"),
    "powershell.txt": Buffer.from(`\uFEFF${CONSOLE_OUTPUT}`, "utf16le"),
  });
  expect(result.jobs.map(({ id }) => id)).toEqual([JOB, "job_1700000000000_0008"]);
  expect(result.refusals).toEqual([expect.stringContaining("Cannot import 照片.png")]);
});

test("console output in GBK is read, unless a counter's name would be garbled", async () => {
  const server = await PuppetServer.start();
  const inGbk = (text: string) => Buffer.from(text.replace("单词", "\xb5\xa5\xb4\xca"), "latin1");
  const prompt = inGbk(`单词> ${CONSOLE_OUTPUT.replace("单词", "Words")}`);
  expect(await upload(server, { prompt, names: inGbk(CONSOLE_OUTPUT) })).toMatchObject({
    jobs: [{ state: "SUCCEEDED" }],
    refusals: [expect.stringMatching(/names: .* is not UTF-8/)],
  });
});

test("a configuration may come with its history or after it, but not before", async () => {
  const server = await PuppetServer.start();
  const conf = { [`${JOB}_conf.xml`]: JOB_CONF };
  expect((await upload(server, conf)).RemoteException.message).toContain(".jhist file with it");
  for (const uploads of [
    [{ "job.xml": `<!-- A licence -->${JOB_CONF}`, h: HISTORY }],
    [{ h: HISTORY }, conf],
    [{ ...conf, h: HISTORY }, { h: HISTORY }],
  ]) {
    for (const files of uploads) await upload(server, files);
    expect((await server.json(`${JOBS}/${JOB}/conf`)).conf.property).toHaveLength(1);
    expect((await server.jobs.history.report(JOB)).inputs).toEqual(["/a,b", "/c"]);
    server.jobs.store.delete(JOB);
  }
});

test("a job's totals keep all their digits", async () => {
  const digits = "2147523228284173905";
  const inJson = String(jhistOf(RETRIED_JOB, "Json")).replaceAll('"value":3', `"value":${digits}`);
  const inBinary = HISTORY.toString("latin1").replaceAll(
    "Long words\x06",
    "Long words\xa2\xf9\xb9\x8c\xf0\xbf\xc4\xcd\x3b",
  );
  for (const [id, file] of [
    [JOB, inJson],
    [JOB, Buffer.from(inBinary, "latin1")],
    ["job_1700000000000_0008", CONSOLE_OUTPUT.replace("=9", `=${digits}`)],
  ] as const) {
    const server = await PuppetServer.start();
    await upload(server, { file });
    const counters = await (await server.fetch(`${JOBS}/${id}/counters`)).text();
    expect(counters).toContain(`"totalCounterValue":${digits},`);
  }
});

test("console output may have 16 MiB, and a request 256", async () => {
  const server = await PuppetServer.start();
  const padded = (size: number) =>
    Buffer.alloc(size, " ").fill(CONSOLE_OUTPUT, 0, Buffer.byteLength(CONSOLE_OUTPUT));
  expect(await upload(server, { fits: padded(2 ** 24), over: padded(2 ** 24 + 1) })).toMatchObject({
    jobs: [{ state: "SUCCEEDED" }],
    refusals: [expect.stringMatching(/over: .* 16 MiB/)],
  });
  const headers = { "Content-Length": 2 ** 28 + 1 };
  const sent = request(`${server.url}/api/imports?token=test-token`, { method: "POST", headers });
  sent.on("error", () => {}).flushHeaders();
  expect(await text((await once(sent, "response"))[0])).toContain("at most 256 MiB");
});

test("a form's plain field is read as a file, and a form that is cut short is refused", async () => {
  const server = await PuppetServer.start();
  const post = async (body: string) => {
    const headers = { "Content-Type": "multipart/form-data; boundary=B" };
    const url = `${server.url}/api/imports?token=test-token`;
    return (await fetch(url, { method: "POST", headers, body })).status;
  };
  const field = `--B\r\nContent-Disposition: form-data; name="text"\r\n\r\n${CONSOLE_OUTPUT}`;
  expect([await post(field), await post(`${field}\r\n--B--\r\n`)]).toEqual([400, 200]);
});

test("a body that is no form is refused", async () => {
  const server = await PuppetServer.start();
  expect((await server.json("/api/imports", "POST", {})).RemoteException.message).toContain(
    "curl -F",
  );
});

describe.skipIf(!existsSync(SAMPLES))("histories that Hadoop wrote", () => {
  const names = existsSync(SAMPLES) ? readdirSync(SAMPLES) : [];
  const read = (name) => readFileSync(path.join(SAMPLES, name));
  const histories = names.filter((name) => name.endsWith(".jhist"));

  // With no folder there are no cases, so this is what shows as skipped.
  test("are at hand", () => expect(histories).not.toEqual([]));

  test.each(histories)("%s", async (name) => {
    const server = await PuppetServer.start();
    const expected = JSON.parse(read(name.replace(/jhist$/, "expected.json")).toString());
    const own = names.filter((other) => other === name || other === `${expected.jobId}_conf.xml`);
    const { refusals } = await upload(
      server,
      Object.fromEntries(own.map((file) => [file, read(file)])),
    );
    expect(refusals).toEqual([]);

    const url = `${JOBS}/${expected.jobId}`;
    const { job } = await server.json(url);
    const tasks = (await server.json(`${url}/tasks`)).tasks.task;
    const attemptsByState = {};
    for (const task of tasks) {
      const { taskAttempts } = await server.json(`${url}/tasks/${task.id}/attempts`);
      for (const { state } of taskAttempts.taskAttempt)
        attemptsByState[state] = (attemptsByState[state] ?? 0) + 1;
    }
    const groups = (await server.json(`${url}/counters`)).jobCounters.counterGroup ?? [];
    expect({
      jobId: job.id,
      jobName: job.name,
      user: job.user,
      queue: job.queue,
      state: job.state,
      totalMaps: job.mapsTotal,
      totalReduces: job.reducesTotal,
      submitTime: job.submitTime,
      launchTime: job.startTime,
      finishTime: job.finishTime,
      tasks: tasks.length,
      attempts: Object.values(attemptsByState).reduce((sum, count) => sum + count, 0),
      attemptsByState,
      diagnostics: job.diagnostics,
      totalCounters: Object.fromEntries(
        groups.map((group) => [
          group.counterGroupName,
          Object.fromEntries(group.counter.map((each) => [each.name, each.totalCounterValue])),
        ]),
      ),
    }).toEqual(expected);
  });
});
