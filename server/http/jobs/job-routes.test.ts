import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { expect, test, vi } from "vitest";
import { foldEvents } from "../../../shared/report/fold.ts";
import { JobScript, records } from "../../../shared/report/test-support.ts";
import { totalCounters } from "../../../shared/report/totals.ts";
import { PuppetServer } from "./test-support.ts";

const eventsOf = async (server, id, query = "") =>
  (await server.json(`/api/jobs/${id}/events?${query}`)).events;

test("a waiting request is answered by the next event", async () => {
  const server = await PuppetServer.start();
  const job = await server.submit();
  const waiting = eventsOf(server, job.id, "after=2&wait=true");
  setTimeout(() => job.event(job.script.begin("m0")), 50);
  expect(await waiting).toMatchObject([{ type: "attemptStarted", seq: 3 }]);
});

test("a job's history does not grow with its progress, and outlives the server", async () => {
  const server = await PuppetServer.start();
  const { id, script, event, logs } = await server.submit();
  event(script.begin("m0"));
  for (let step = 1; step <= 1000; step++) event(script.progress("m0", step / 1000, records(step)));
  expect(await eventsOf(server, id)).toHaveLength(4);
  const end = script.end("m0", { counters: records(1000) });
  logs(end.attemptId, { stdout: "hello", stderr: "" });
  event(end);
  await server.succeed(server.puppets.get(id)!);
  const before = await eventsOf(server, id);

  server.crash();
  await server.resume();
  expect(await eventsOf(server, id)).toEqual(before);
  expect(before).toHaveLength(5);
  expect(totalCounters(foldEvents(undefined, before))).toEqual(records(1000));
  const printed = await server.json(`/api/jobs/${id}/attempts/${end.attemptId}/logs`);
  expect(printed).toEqual({ stdout: "hello", stderr: "" });
  expect(await server.json(`/api/jobs/${id}/logged-attempts`)).toEqual({
    attempts: [end.attemptId],
  });
});

test("a large job's events are the same from any number on, live, stored and compressed", async () => {
  const server = await PuppetServer.start();
  const job = await server.submit();
  for (let map = 0; map < 2000; map++) job.event(job.script.end(`m${map}`));
  job.event(job.script.progress("r0", 0.5, records(7)));
  const live = await eventsOf(server, job.id);
  expect(live).toHaveLength(2003);
  await server.succeed(job);
  const stored = await eventsOf(server, job.id);
  expect(stored.slice(0, 2002)).toEqual(live.slice(0, 2002));
  expect(foldEvents(undefined, stored).tasks.at(-1)!.attempts[0].counters).toEqual(records(7));
  for (const after of [1, 1000, 2001, 9999]) {
    const later = stored.filter(({ seq }) => seq > after);
    expect(await eventsOf(server, job.id, `after=${after}`)).toEqual(later);
  }
  const [message] = await once(server.socket(`job=${job.id}`), "message");
  expect(JSON.parse(message).events).toEqual(stored);

  const headers = { Host: "192.0.2.1", "Accept-Encoding": "gzip" };
  const url = `${server.url}/api/jobs/${job.id}/events?token=test-token`;
  const [response] = await once(get(url, { headers }), "response");
  expect(await json(response.pipe(createGunzip()))).toEqual({ events: stored });
});

test("past 1,000 unfinished jobs a new one is refused, also when many come at once", async () => {
  const { jobs } = await PuppetServer.start();
  vi.spyOn(jobs.store, "save").mockImplementation(() => {});
  const request = { program: { kind: "example", name: "grep" }, inputs: ["/in"], output: "/out" };
  const submits = Array.from({ length: 1001 }, () => jobs.service.submit(request, "ada"));
  const refused = (await Promise.allSettled(submits)).filter((each) => "reason" in each);
  expect(refused).toMatchObject([{ reason: { message: expect.stringContaining("1000 jobs") } }]);
});

test("a preview holds 100 lines of 1,000 characters", async () => {
  const server = await PuppetServer.start();
  const job = await server.submit();
  await server.succeed(
    job,
    ["象".repeat(1000), "象".repeat(500_000), ...Array(99).fill("a")].join("\n"),
  );
  const { lines, hasMore } = await server.json(`/api/jobs/${job.id}/output`);
  expect([lines.length, hasMore]).toEqual([100, true]);
  expect(lines.slice(0, 2)).toEqual(["象".repeat(1000), `${"象".repeat(1000)}…`]);
});

test("a job cut short by a crash fails, also for a client that saw events now lost", async () => {
  const server = await PuppetServer.start();
  const { id, script, event } = await server.submit();
  event(script.begin("m0"));
  event(script.progress("m0", 0.5));
  const seen = foldEvents(undefined, await eventsOf(server, id));
  server.crash();
  await server.resume();
  const report = foldEvents(seen, await eventsOf(server, id, `after=${seen.seq}&wait=true`));
  expect(report.state).toBe("FAILED");
  expect(report.diagnostic?.message).toContain("stopped unexpectedly");
});

test("a job is killed by a request or by a clean stop, with the reason", async () => {
  const server = await PuppetServer.start();
  const [first, second] = [await server.submit(), await server.submit()];
  expect((await server.fetch(`/api/jobs/${first.id}`, "DELETE")).status).toBe(400);
  await server.fetch(`/api/jobs/${first.id}/kill?user.name=bo`, "POST");
  await server.jobs.close();
  const stored = [first, second].map(({ id }) =>
    foldEvents(undefined, server.jobs.store.events(id)),
  );
  expect(stored).toMatchObject([
    { state: "KILLED", diagnostic: { message: "Killed by bo." } },
    { state: "KILLED", diagnostic: { message: expect.stringContaining("was stopped") } },
  ]);
  expect((await server.fetch(`/api/jobs/${first.id}`, "DELETE")).status).toBe(204);
  expect((await server.fetch(`/api/jobs/${first.id}/events`)).status).toBe(404);
});

test("a job whose end cannot be saved is still reported, and saved when the disk allows", async () => {
  const server = await PuppetServer.start();
  const job = await server.submit();
  const full = vi.spyOn(server.jobs.store, "save").mockImplementation(() => {
    throw new Error("disk full");
  });
  await server.succeed(job);
  expect((await server.json(`/api/jobs/${job.id}`)).job.state).toBe("SUCCEEDED");
  full.mockRestore();
  await expect.poll(() => server.jobs.store.summary(job.id).state).toBe("SUCCEEDED");
});

test("running a job again takes an output that is neither there nor claimed", async () => {
  const server = await PuppetServer.start();
  const job = await server.submit();
  await server.succeed(job);
  const { id } = await server.json(`/api/jobs/${job.id}/rerun`, "POST");
  expect(server.puppets.get(id)?.request).toEqual({ ...job.request, output: `${server.output}-2` });
  expect(await server.json(`/api/jobs/${id}/rerun`)).toEqual({ output: `${server.output}-3` });
});

test("running a job again never replaces an output, though its first run could", async () => {
  const server = await PuppetServer.start();
  const { request } = await server.submit();
  const first = await server.json("/api/jobs", "POST", { ...request, replace: true });
  const { id } = await server.json(`/api/jobs/${first.id}/rerun`, "POST", { output: "/other" });
  expect(server.puppets.get(id)?.request).toEqual({ ...request, output: "/other" });
});

test("the list is searched, filtered, sorted and paged", async () => {
  const server = await PuppetServer.start();
  await server.succeed(await server.submit("Éclair 100% 销量", "bo"));
  await server.submit("grep");
  await server.submit("word count");
  const names = async (query) => (await server.json(`/api/jobs?${query}`)).jobs.map((j) => j.name);
  expect(await names("")).toEqual(["word count", "grep", "Éclair 100% 销量"]);
  for (const query of ["search=销量+éCLAIR", "search=%25", "user=bo", "state=succeeded,failed"]) {
    expect(await names(query)).toEqual(["Éclair 100% 销量"]);
  }
  expect(await names(`search=${"grep+".repeat(100)}`)).toEqual(["grep"]);
  expect((await server.fetch(`/api/jobs?search=${"grep+".repeat(101)}`)).status).toBe(400);
  expect(await names(`from=${Date.now() + 1000}`)).toEqual([]);
  expect(await names("sort=name&order=asc&limit=1")).toEqual(["grep"]);
  expect(await server.json(`/api/jobs?output=${server.output}/&offset=1&limit=1`)).toMatchObject({
    total: 3,
    jobs: [{ name: "grep" }],
  });
});

test("an import replaces an earlier one, but not one that knew more", async () => {
  const { jobs, details } = await PuppetServer.start();
  const importAs = async (importedFrom, name) => {
    const script = new JobScript();
    await jobs.store.import(
      [...script.start(1, 1, { importedFrom, name }), script.finish()],
      details,
    );
    return jobs.history.summary("job_1_0001").name;
  };
  expect(await importAs("console", "pasted")).toBe("pasted");
  expect(await importAs("jhist", "dropped")).toBe("dropped");
  expect(await importAs("console", "pasted again")).toBe("dropped");
});
