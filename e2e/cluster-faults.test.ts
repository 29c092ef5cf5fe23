import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { howdah, TestServer } from "./support/howdah.ts";

// What needs no real Hadoop. The rest is in hadoop/.

async function standIn(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { close, flags: ["--namenode", url, "--resourcemanager", url, "--jobhistory", url] };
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
  const { flags, close } = await standIn(() => {});
  close();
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

test("--read-only refuses every change and launch, and sends none to the cluster", async () => {
  const methods = new Set();
  const { flags } = await standIn((request, response) => {
    methods.add(request.method);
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
