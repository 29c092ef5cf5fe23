import { on, once } from "node:events";
import { expect, test } from "vitest";
import { foldEvents } from "../../../shared/report/fold.ts";
import { records } from "../../../shared/report/test-support.ts";
import { PuppetServer } from "./test-support.ts";

const nextMessage = async (socket) => JSON.parse((await once(socket, "message"))[0]);

test("a socket that is cut and opened again ends on the same report", async () => {
  const server = await PuppetServer.start();
  const job = await server.submit();
  job.event(job.script.begin("m0"));
  job.event(job.script.progress("m0", 0.4, records(4)));
  const first = server.socket(`job=${job.id}`);
  let report = foldEvents(undefined, (await nextMessage(first)).events);
  first.terminate();
  job.event(job.script.end("m0", { counters: records(10) }));

  const second = server.socket(`job=${job.id}&after=${report.seq}`);
  second.on("message", (data: Buffer) => {
    report = foldEvents(report, JSON.parse(data.toString()).events);
  });
  await Promise.all([once(second, "close"), server.succeed(job)]);
  expect(report).toEqual(await server.jobs.history.report(job.id));
});

test("a list hears of a new job and of its progress", async () => {
  const server = await PuppetServer.start();
  const socket = server.socket("");
  const { version } = await nextMessage(socket);
  const messages = on(socket, "message");
  const job = await server.submit();
  job.event(job.script.end("m0"));
  const news = JSON.parse((await messages.next()).value[0]);
  expect(news.version).not.toBe(version);
  expect(news.running).toMatchObject([{ id: job.id, mapProgress: 0.5 }]);
});

test("an upgrade needs the token, a known job, and this server's own Host and Origin", async () => {
  const server = await PuppetServer.start();
  const refusal = async (query, options?) =>
    (await once(server.socket(query, options), "error"))[0].message.slice(-3);
  expect(await refusal("", {})).toBe("401");
  expect(await refusal("share=wrong", {})).toBe("404");
  expect(await refusal("job=job_0_0000")).toBe("404");
  expect(await refusal("token=test-token", { origin: "http://other.example" })).toBe("403");
  expect(await refusal("token=test-token", { headers: { Host: "other.example" } })).toBe("403");
});

test("a client that stops answering is dropped", async () => {
  const server = await PuppetServer.start();
  const [code] = await once(server.socket("token=test-token", { autoPong: false }), "close");
  expect(code).toBe(1006);
});
