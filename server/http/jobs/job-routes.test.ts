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
  expect([first, second].map(({ id }) => server.jobs.store.report(id))).toMatchObject([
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
  expect(await names(`from=${Date.now() + 1000}`)).toEqual([]);
  expect(await names("sort=name&order=asc&limit=1")).toEqual(["grep"]);
  expect(await server.json(`/api/jobs?output=${server.output}/&offset=1&limit=1`)).toMatchObject({
    total: 3,
    jobs: [{ name: "grep" }],
  });
});

test("an import replaces an earlier one, but not one that knew more", async () => {
  const { jobs, details } = await PuppetServer.start();
  const importAs = (importedFrom, name) => {
    const script = new JobScript();
    jobs.store.import([...script.start(1, 1, { importedFrom, name }), script.finish()], details);
    return jobs.history.report("job_1_0001").name;
  };
  expect(importAs("console", "pasted")).toBe("pasted");
  expect(importAs("jhist", "dropped")).toBe("dropped");
  expect(importAs("console", "pasted again")).toBe("dropped");
});
