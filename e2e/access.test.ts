import { once } from "node:events";
import { request, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { Howdah } from "../apps/client/howdah.ts";
import { readServerAddress } from "../server/data-folder.ts";
import { OPERATIONS } from "../server/http/webhdfs/router.ts";
import { SHARED_PARTS } from "../shared/sharing.ts";
import { TestServer } from "./support/howdah.ts";
import { readText, sourceJob, submit, WORD_COUNT } from "./support/jobs.ts";
import { startStandIn } from "./support/stand-in.ts";

const TOKEN = "a-token-that-must-not-leak";
const CLUSTER_TOKEN = "a-delegation-token";
const ANY_TOKEN = new RegExp(`${TOKEN}|${CLUSTER_TOKEN}`);
const MOUNTS = ["", "/cluster"];
const UPGRADE = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
};

interface Door {
  readonly method: string;
  /** `{token}` stands for a share link's. */
  readonly url: string;
  readonly headers?: OutgoingHttpHeaders;
  readonly isForLinks?: boolean;
}

let server: TestServer;
let doors: Door[];
let job: string;
let otherJob: string;
let link: string;
let revoked: string;
/** All that the cluster was sent, but for the polls for its jobs. */
const sentToCluster: string[] = [];

beforeAll(async () => {
  const cluster = await startStandIn(({ url = "", rawHeaders }, response) => {
    if (!/\/(apps|jobs)\?/.test(url)) sentToCluster.push([url, ...rawHeaders].join(" "));
    response.writeHead(404).end();
  });
  const env = {
    HOWDAH_TOKEN: TOKEN,
    HOWDAH_HDFS_TOKEN: CLUSTER_TOKEN,
    HOWDAH_YARN_TOKEN: CLUSTER_TOKEN,
  };
  server = await TestServer.startWith({ env }, ...cluster.flags);
  await new Howdah(server).fs.create("/in", Buffer.from("a b\n"));
  const run = async (output: string) =>
    (await (await submit(server, { program: WORD_COUNT, inputs: ["/in"], output })).wait()).id;
  [job, otherJob] = [await run("/out"), await run("/other")];
  const share = async () =>
    (await server.json(`/api/jobs/${job}/shares`, { body: { shows: SHARED_PARTS } })).token;
  [link, revoked] = [await share(), await share()];
  await server.json(`/api/shares/${revoked}`, { method: "DELETE" });
  doors = await allDoors();
  return () => server.stop().then(() => cluster.close());
});

/** The OpenAPI document and the router are made from one list, so no route can be missed. */
async function allDoors(): Promise<Door[]> {
  const { paths } = await server.json("/api/openapi.json");
  const attempt = `${job.replace("job", "attempt")}_m_000000_0`;
  const routes = Object.entries<Record<string, { security?: [] }>>(paths).flatMap(([path, verbs]) =>
    Object.entries(verbs).map(([method, { security }]) => ({
      method: method.toUpperCase(),
      url: path.replace("{attempt}", attempt).replace(/\{(?!token)\w+\}/g, job),
      isForLinks: security?.length === 0,
    })),
  );
  const webHdfs = Object.entries(OPERATIONS).flatMap(([method, operations]) =>
    Object.keys(operations!).flatMap((op) =>
      ["", "&data=true&user.name=ada"].map((more) => ({
        method,
        url: `/webhdfs/v1/in?op=${op}${more}`,
      })),
    ),
  );
  const strays = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"].flatMap((method) =>
    ["/api/uploads", "/api/uploads/1", "/api/none", "/API/Jobs/", "/webhdfs"].map((url) => ({
      method,
      url,
    })),
  );
  return [
    ...routes,
    ...[...webHdfs, ...strays, { method: "GET", url: "/explorer/in" }].flatMap((door) =>
      MOUNTS.map((mount) => ({ ...door, url: mount + door.url })),
    ),
    { method: "GET", url: "/ws/none" },
    { method: "GET", url: "/api/events", headers: UPGRADE },
    { method: "GET", url: `/api/events?job=${job}`, headers: UPGRADE },
    { method: "GET", url: "/api/events?share={token}", headers: UPGRADE, isForLinks: true },
  ];
}

async function knock(
  door: Door,
  headers: OutgoingHttpHeaders = {},
  share = link,
  base = server.url,
) {
  const sent = request(base + door.url.replace("{token}", share), {
    method: door.method,
    headers: { ...door.headers, ...headers },
  }).end();
  const [response, socket] = await Promise.race([once(sent, "response"), once(sent, "upgrade")]);
  socket?.destroy();
  const { statusCode: status, headers: answered } = response as IncomingMessage;
  return { status, headers: answered, body: socket ? "" : await text(response) };
}

/** The doors that answer in another way than with `status`. */
async function exceptions(
  chosen: Door[],
  status: number,
  headers?: OutgoingHttpHeaders,
  share?: string,
) {
  const found: string[] = [];
  for (const door of chosen) {
    const answer = await knock(door, headers, share);
    if (answer.status !== status) found.push(`${door.method} ${door.url}: ${answer.status}`);
  }
  return found;
}

const linkDoors = () => doors.filter(({ isForLinks }) => isForLinks);

test.each([
  ["no token", () => ""],
  ["a wrong token", () => `${TOKEN}x`],
  ["a share link", () => link],
  ["a revoked link", () => revoked],
])("%s opens nothing, wherever it is put", async (_name, secret) => {
  const query = `token=${secret()}&delegation=${secret()}`;
  const guarded = doors
    .filter(({ isForLinks }) => !isForLinks)
    .map((door) => ({ ...door, url: door.url + (door.url.includes("?") ? "&" : "?") + query }));
  const Cookie = `howdah-${new URL(server.url).port}=${secret()}`;
  expect(guarded.length).toBeGreaterThan(200);
  expect(guarded).toContainEqual(
    expect.objectContaining({ url: expect.stringMatching(/^\/cluster\/api\/files\/page/) }),
  );
  expect(await exceptions(guarded, 401, { Authorization: `Bearer ${secret()}`, Cookie })).toEqual(
    [],
  );
  expect(sentToCluster).toEqual([]);
});

test.each([
  { Host: "elsewhere.test" },
  { Host: "localhost.elsewhere.test" },
  { Origin: "http://elsewhere.test" },
  { Origin: "http://127.0.0.1:1" },
  { Origin: "null" },
])("%o is refused, even with the token", async (foreign) => {
  expect(await exceptions(doors, 403, { Authorization: `Bearer ${TOKEN}`, ...foreign })).toEqual(
    [],
  );
  expect(sentToCluster).toEqual([]);
});

test("a link only reads, and only its own job", async () => {
  expect(linkDoors().length).toBeGreaterThan(5);
  for (const door of linkDoors()) {
    expect(`${door.method} ${door.url}`).toMatch(/^GET \/api\/(shared\/|events\?share=)\{token\}/);
    const { status, body } = await knock(door);
    expect([door.url, status]).toEqual([door.url, door.headers ? 101 : 200]);
    for (const secret of [otherJob, TOKEN, CLUSTER_TOKEN, server.data])
      expect(body).not.toContain(secret);
  }
  const attempt = `${otherJob.replace("job", "attempt")}_m_000000_0`;
  const logs = { method: "GET", url: `/api/shared/{token}/attempts/${attempt}/logs` };
  expect((await knock(logs)).status).toBe(404);
  for (const share of [revoked, job, TOKEN]) {
    expect(await exceptions(linkDoors(), 404, {}, share)).toEqual([]);
  }
});

test("every page forbids foreign scripts and framing, and sends no referrer", async () => {
  for (const url of [
    "/",
    "/explorer/in",
    "/cluster/explorer",
    "/share/{token}",
    "/api/none",
    "/assets/none.js",
  ]) {
    const { headers } = await knock({ method: "GET", url });
    expect(headers["referrer-policy"]).toBe("no-referrer");
    expect(headers["x-content-type-options"]).toBe("nosniff");
    expect(headers["content-security-policy"]).toMatch(
      /frame-ancestors 'self';.*script-src 'self'[; ]/,
    );
    expect(headers["content-security-policy"]).not.toMatch(/script-src[^;]*'unsafe-(inline|eval)'/);
  }
});

test("a link's token becomes a cookie, and never sends the browser to another site", async () => {
  const { headers } = await knock({ method: "GET", url: `//elsewhere.test/?a=1&token=${TOKEN}` });
  expect(headers.location).toBe("/elsewhere.test/?a=1");
  expect(headers["set-cookie"]![0]).toMatch(/HttpOnly; SameSite=Lax/);
});

test("a job's environment and configuration hold no token", async () => {
  const program = sourceJob(`conf: { copied: "\${env.HOWDAH_TOKEN}" },
    map(_line, ctx) { ctx.write(JSON.stringify([process.env, process.argv, ctx.conf.get("copied")]), 1); }`);
  const handle = await submit(server, { program, inputs: ["/in"], output: "/env" });
  await handle.wait();
  const seen = await readText(new Howdah(server).fs, "/env/part-r-00000");
  expect(seen).toMatch(/"PATH"/i);
  expect(seen + JSON.stringify(await handle.details())).not.toMatch(ANY_TOKEN);
});

test.skipIf(process.platform === "win32")("nor does a script's", async () => {
  const program = { kind: "streaming", mapper: "env" } as const;
  await (await submit(server, { program, inputs: ["/in"], output: "/script" })).wait();
  const seen = await readText(new Howdah(server).fs, "/script/part-00000");
  expect(seen).toContain("PATH=");
  expect(seen).not.toMatch(ANY_TOKEN);
});

test("Howdah's token never goes to the cluster, nor the cluster's to a client", async () => {
  const Cookie = `howdah-${new URL(server.url).port}=${TOKEN}`;
  const headers = { Authorization: `Bearer ${TOKEN}`, Cookie };
  for (const door of doors.filter(
    ({ method, url }) => method === "GET" && /cluster|mode/.test(url),
  )) {
    const url = `${door.url}${door.url.includes("?") ? "&" : "?"}path=/&token=${TOKEN}&delegation=${TOKEN}`;
    expect(JSON.stringify(await knock({ ...door, url }, headers))).not.toContain(CLUSTER_TOKEN);
  }
  expect(sentToCluster.join()).toContain(CLUSTER_TOKEN);
  expect(sentToCluster.splice(0).join()).not.toContain(TOKEN);
});

test("below a proxy's prefix all is guarded alike, and nothing is served outside it", async () => {
  const proxied = await TestServer.start("--public-url", "https://lab.test/tools/howdah/");
  onTestFinished(() => proxied.stop());
  const { url } = readServerAddress(proxied.data)!;
  const guarded = doors.filter((door) => !door.isForLinks);
  const found = new Set<string>();
  for (const door of guarded) {
    const foreign = { Authorization: `Bearer ${proxied.token}`, Origin: "https://elsewhere.test" };
    const answers = [
      await knock(door, { Host: "lab.test", Origin: "https://lab.test" }, link, url),
      await knock(door, foreign, link, url),
      await knock(door, { Authorization: foreign.Authorization }, link, new URL(url).origin),
    ];
    found.add(answers.map(({ status }) => status).join());
  }
  expect([...found]).toEqual(["401,403,404"]);
  expect((await proxied.howdah(["dfs", "-put", "-", "/in"], { input: "a\n" })).code).toBe(0);
  expect((await proxied.howdah(["run", "wordcount", "/in", "/out"])).code).toBe(0);
});

test("moving to the trash what is there already deletes nothing", async () => {
  const { fs } = new Howdah(server);
  await fs.create("/precious", Buffer.from("kept"));
  const [{ to }] = await server.json("/api/trash", { body: { paths: ["/precious"] } });
  const again = await server.json("/api/trash", { body: { paths: [to, await fs.trashRoot("/")] } });
  const refusal = { error: expect.stringContaining("in the trash already") };
  expect(again).toMatchObject([refusal, refusal]);
  expect(await readText(fs, to)).toBe("kept");
});

test("with the token, no route fails on nonsense, and nothing is logged", async () => {
  const headers = { Authorization: `Bearer ${TOKEN}` };
  const failures: string[] = [];
  for (const { method, url } of doors.filter((door) => !door.headers)) {
    for (const junk of ["%00", "%E0%A4%A", "__proto__", "constructor", "-1", "%0D%0AX:%20y"]) {
      const query = ["path", "offset", "limit", "after", "a", "b", "destination"].map(
        (name) => `${name}=${junk}`,
      );
      const path = url.replace(job, junk).replace("{token}", junk).replace("/in?", `/no/${junk}?`);
      const { status, body } = await knock(
        { method, url: path + (url.includes("?") ? "&" : "?") + query.join("&") },
        headers,
      );
      if (status! >= 500) failures.push(`${method} ${path}: ${body}`);
    }
  }
  expect(failures).toEqual([]);
  expect(server.stderr).toBe("");
});
