import { once } from "node:events";
import { request, type RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { Howdah } from "../apps/client/howdah.ts";
import { howdah, TestServer } from "./support/howdah.ts";
import { startStandIn } from "./support/stand-in.ts";

// What needs no real Hadoop. The rest is in hadoop/.

async function standIn(listener: RequestListener) {
  const started = await startStandIn(listener);
  onTestFinished(() => started.close());
  return started;
}

async function start(...args: string[]) {
  const server = await TestServer.start(...args);
  onTestFinished(() => server.stop());
  return server;
}

const listed = async (server: TestServer) =>
  (await (await server.fetch("/api/jobs")).json()).jobs.map(({ name }) => name);

test("a cluster that never answers holds up neither the embedded side nor the server's stop", async () => {
  const server = await start(...(await standIn(() => {})).flags);
  let isWaiting = true;
  const stuck = server
    .fetch("/cluster/api/files/page?path=/")
    .catch(() => {})
    .finally(() => (isWaiting = false));
  await server.howdah(["dfs", "-put", "-", "/in"], { input: "a b a\n" });
  expect((await server.howdah(["run", "wordcount", "/in", "/out"])).code).toBe(0);
  expect([await listed(server), isWaiting]).toEqual([["word count"], true]);
  await server.halt();
  await stuck;
  expect(server.process.exitCode).toBe(0);
});

test("doctor names the cause and the cure for each service that is down", async () => {
  const { flags, silence } = await standIn(() => {});
  silence();
  const { code, stdout } = await howdah(["doctor", ...flags]);
  expect(code).toBe(1);
  expect(stdout).toContain(
    "refuses connections. Start it with `mapred --daemon start historyserver`",
  );
  expect(stdout).toContain("Not available: NameNode, ResourceManager, JobHistory.");
});

test("jobs that the cluster drops leave the list, unless they were shared", async () => {
  const job = (name: string, id: number) => ({
    id: `job_1_000${id}`,
    name,
    user: "ada",
    queue: "default",
    state: "SUCCEEDED",
    submitTime: id,
    startTime: 5,
    finishTime: 9,
    mapsTotal: 1,
    reducesTotal: 0,
  });
  let jobs = [job("shared", 1), job("unshared", 2)];
  const { flags } = await standIn(({ url = "" }, response) =>
    response.end(
      JSON.stringify({ jobs: { job: jobs }, job: jobs.find(({ id }) => url.includes(id)) }),
    ),
  );
  const server = await start(...flags);
  await expect.poll(() => listed(server)).toEqual(["unshared", "shared"]);
  const shared = await server.fetch("/api/jobs/job_1_0001/shares", { method: "POST", body: "{}" });
  const { token } = await shared.json();
  jobs = [];
  await server.halt();
  await server.resume();
  await expect.poll(() => listed(server)).toEqual(["shared"]);
  expect((await fetch(`${server.url}/api/shared/${token}/events`)).status).toBe(200);
});

/** A cluster on which each request that `answers` does not know finds nothing. */
const answering = (answers: (url: URL) => unknown) =>
  standIn(({ url = "" }, response) => {
    const answer = answers(new URL(url, "http://stand-in")) ?? {};
    response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
  });

test("50 of other people's running jobs are followed, and any other once it is opened", async () => {
  const apps = Array.from({ length: 51 }, (_, index) => ({
    id: `application_1_${index}`,
    name: `job ${index}`,
    user: "ada",
    queue: "default",
    state: "ACCEPTED",
    finalStatus: "UNDEFINED",
    startedTime: index,
  }));
  const { flags } = await answering(({ pathname }) => ({
    apps: { app: apps },
    app: apps.find(({ id }) => pathname.endsWith(`/${id}`)),
  }));
  const server = await start(...flags);
  await expect.poll(() => listed(server)).toHaveLength(50);
  expect(await listed(server)).not.toContain("job 0");
  expect((await server.json("/api/jobs/job_1_0")).job).toMatchObject({ name: "job 0" });
});

test("of a job's 2,001 tasks, 2,000 are read with their attempts, and logs only on request", async () => {
  const times = { state: "SUCCEEDED", submitTime: 1, startTime: 5, finishTime: 9 };
  const job = {
    id: "job_1_1",
    name: "a",
    user: "ada",
    queue: "q",
    mapsTotal: 2001,
    reducesTotal: 0,
    ...times,
  };
  const task = Array.from({ length: 2001 }, (_, index) => ({
    id: `task_1_1_m_${index}`,
    ...times,
  }));
  const logSizes: unknown[] = [];
  const { flags } = await answering(({ pathname, searchParams }) => {
    if (pathname.includes("/containerlogs/"))
      return logSizes.push(searchParams.get("size")) && "hello";
    const [, index] = /_m_(\d+)\/attempts$/.exec(pathname) ?? [];
    const attempt = { id: `attempt_1_1_m_${index}_0`, nodeHttpAddress: "node", ...times };
    if (index) return { taskAttempts: { taskAttempt: [attempt] } };
    return pathname.endsWith("/tasks") ? { tasks: { task } } : { job };
  });
  const server = await start(...flags);
  const { tasks, mapsCompleted } = await new Howdah(server).job(job.id).report();
  expect([mapsCompleted, tasks.flatMap(({ attempts }) => attempts).length]).toEqual([2001, 2000]);

  const { token } = await server.json(`/api/jobs/${job.id}/shares`, { body: {} });
  const logs = "attempts/attempt_1_1_m_0_0/logs";
  expect([(await fetch(`${server.url}/api/shared/${token}/${logs}`)).status, logSizes]).toEqual([
    403,
    [],
  ]);
  expect(await server.json(`/api/jobs/${job.id}/${logs}`)).toMatchObject({ stdout: "hello" });
  expect(logSizes).toEqual(["-524288", "-524288"]);
});

test("Storage measures 200 folders of a folder, and a jar past 1 GiB is refused unread", async () => {
  const folder = { type: "DIRECTORY", length: 0, pathSuffix: "" };
  const FileStatus = Array.from({ length: 201 }, (_, index) => ({
    ...folder,
    pathSuffix: `d${index}`,
  }));
  let measured = 0;
  const { flags } = await answering(({ searchParams }) => {
    if (searchParams.get("op") === "GETCONTENTSUMMARY") measured += 1;
    const FileStatuses = { FileStatus };
    const DirectoryListing = { partialListing: { FileStatuses }, remainingEntries: 0 };
    return { FileStatus: folder, FileStatuses, DirectoryListing, ContentSummary: { length: 1 } };
  });
  const server = await start(...flags);
  await server.json("/cluster/api/files/usage?path=/");
  expect(measured).toBe(1 + 200);

  const options = { method: "POST", headers: { "Content-Length": 2 ** 30 + 1 } };
  const sent = request(`${server.url}/api/cluster/jars?token=${server.token}`, options);
  sent.on("error", () => {}).flushHeaders();
  expect(await text((await once(sent, "response"))[0])).toContain("up to 1 GiB");
});

test("--read-only refuses every change and launch, and sends none to the cluster", async () => {
  const methods = new Set();
  const { flags } = await standIn(({ method }, response) => {
    methods.add(method);
    response.end("{}");
  });
  const server = await start("--read-only", ...flags);
  const { paths } = await (await server.fetch("/api/openapi.json")).json();
  const changes = Object.entries<object>(paths)
    .flatMap(([path, operations]) =>
      Object.keys(operations).map((method) => [method.toUpperCase(), path]),
    )
    .filter(
      ([method, path]) => method !== "GET" && !/backup|downloads|preflight|shares/.test(path),
    );
  for (const prefix of ["", "/cluster"]) {
    changes.push(["PUT", `${prefix}/webhdfs/v1/d?op=MKDIRS`], ["POST", `${prefix}/api/uploads`]);
  }
  expect(changes.length).toBeGreaterThan(15);
  for (const [method, path] of changes) {
    const response = await server.fetch(path, { method, body: "{}" });
    expect([path, await response.text()]).toEqual([path, expect.stringContaining("read-only")]);
  }
  expect((await server.howdah(["dfs", "-ls", "/"])).code).toBe(0);
  expect([...methods]).toEqual(["GET"]);
});

test("--auth simple does not open the cluster", async () => {
  const { flags } = await standIn((_request, response) => response.end("{}"));
  const server = await start("--auth", "simple", ...flags);
  const target = "/webhdfs/v1/?op=GETHOMEDIRECTORY&user.name=ada";
  expect((await fetch(server.url + target)).status).toBe(200);
  expect((await fetch(`${server.url}/cluster${target}`)).status).toBe(401);
});
