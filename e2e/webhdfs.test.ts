import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { flipByte } from "../server/fs/store/test-support.ts";
import { TestServer } from "./support/howdah.ts";

let server: TestServer;
const call = (method: string, rest: string, init: RequestInit = {}) =>
  server.fetch(`/webhdfs/v1${rest}`, { method, ...init });
const socket = () => connect(Number(new URL(server.url).port), "127.0.0.1");

beforeAll(async () => {
  server = await TestServer.start();
  await call("PUT", "/d/f?op=CREATE", { body: "<script>0123456789</script>" });
});
afterAll(async () => {
  await server.stop();
  if (server.stderr) throw new Error(server.stderr);
});

test("CREATE redirects first, and changes nothing until the second step", async () => {
  const first = await call("PUT", "/two?op=create&OverWrite=True", { redirect: "manual" });
  expect(first.status).toBe(307);
  expect((await call("GET", "/two?op=GETFILESTATUS")).status).toBe(404);
  const location = first.headers.get("location")!;
  expect(
    await (await call("PUT", "/two?op=create&OverWrite=True&noredirect=true")).json(),
  ).toMatchObject({ Location: expect.stringContaining(server.url) });
  expect(
    (await server.fetch(location.slice(server.url.length), { method: "PUT", body: "x" })).status,
  ).toBe(201);
});

test.each([
  ["GET", "/none?op=LISTSTATUS", 404, "FileNotFoundException"],
  ["GET", "/d?op=OPEN", 404, "FileNotFoundException"],
  ["GET", "/d/f?op=OPEN&offset=27", 403, "IOException"],
  ["GET", "/d/f?op=OPEN&offset=-1", 400, "IllegalArgumentException"],
  ["GET", "/d?op=GETACLSTATUS", 400, "UnsupportedOperationException"],
  ["GET", "/d?op=DELETE", 400, "IllegalArgumentException"],
  ["GET", "/d", 400, "IllegalArgumentException"],
  ["PUT", "/a:b?op=MKDIRS", 400, "InvalidPathException"],
  ["PUT", "/a//b?op=MKDIRS", 400, "InvalidPathException"],
  ["PUT", "/a%2F..%2Fb?op=MKDIRS", 400, "InvalidPathException"],
  ["PUT", "/%ff?op=MKDIRS", 400, "InvalidPathException"],
  ["PUT", "/d/f?op=RENAME&destination=relative", 400, "InvalidPathException"],
  ["PUT", "/d/f?op=CREATE", 403, "FileAlreadyExistsException"],
  ["PUT", "/d/g?op=CREATE&blocksize=100", 400, "IllegalArgumentException"],
  ["PUT", "/d?op=SETPERMISSION&permission=999", 400, "IllegalArgumentException"],
  ["PUT", "/d/g?op=MKDIRS&user.name=bob", 403, "AccessControlException"],
  ["DELETE", "/d?op=DELETE", 403, "PathIsNotEmptyDirectoryException"],
])("%s %s is a %i %s", async (method, rest, status, exception) => {
  const response = await call(method, rest);
  expect([response.status, await response.json()]).toMatchObject([
    status,
    { RemoteException: { exception } },
  ]);
});

test("OPEN honours ranges, and never gives a browser a page to run", async () => {
  const response = await call("GET", "/d/f?op=OPEN", { headers: { Range: "bytes=8-9" } });
  expect([response.status, await response.text()]).toEqual([206, "01"]);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": expect.stringMatching(/^attachment/),
    "content-security-policy": expect.stringContaining("sandbox"),
    "x-content-type-options": "nosniff",
  });
});

test("the older block locations are served", async () => {
  expect(await (await call("GET", "/d/f?op=GET_BLOCK_LOCATIONS")).json()).toMatchObject({
    LocatedBlocks: {
      fileLength: 27,
      locatedBlocks: [
        { startOffset: 0, block: { numBytes: 27 }, locations: [{ hostName: "volume-1" }] },
      ],
    },
  });
});

test("raw Chinese names work on a kept connection, and bodies stay as they are", async () => {
  const head = (line: string) =>
    `${line}&delegation=${server.token} HTTP/1.1\r\nHost: localhost\r\n`;
  const body = "GET /西 HTTP/1.1\r\n";
  const connection = socket();
  connection.write(
    `${head("PUT /webhdfs/v1/西?op=CREATE&data=true")}Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
  );
  await expect.poll(async () => (await call("GET", "/西?op=GETFILESTATUS")).status).toBe(200);
  connection.write(`${head("GET /webhdfs/v1/西?op=OPEN&data=true")}Connection: close\r\n\r\n`);
  expect((await text(connection)).split("\r\n\r\n").at(-1)).toBe(body);
});

test("damage deep in a file fails the download with its block, and fsck with its path", async () => {
  await call("PUT", "/deep?op=CREATE&data=true", { body: randomBytes(5_000_000) });
  const [{ name }] = await (await server.fetch("/api/files/blocks?path=/deep")).json();
  const file = readdirSync(server.data, { recursive: true, encoding: "utf8" }).find((each) =>
    each.endsWith(name),
  )!;
  flipByte(path.join(server.data, file), 4_000_000);
  const get = await server.howdah(["dfs", "-get", "/deep", path.join(server.data, "copy")]);
  expect(get).toMatchObject({ code: 1, stderr: expect.stringContaining(`${name} of /deep`) });
  expect(readdirSync(server.data).filter((each) => /copy/i.test(each))).toEqual([]);
  const fsck = await server.howdah(["fsck"]);
  expect(fsck).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`/deep: CORRUPT block ${name}`),
  });
  expect(fsck.stdout).toMatch(/The filesystem under path '\/' is CORRUPT\n$/);
});

test("a tus upload outlives a lost connection and a restart, and shows only when whole", async () => {
  const bytes = randomBytes(200_000);
  const tus = { "Tus-Resumable": "1.0.0", "Content-Type": "application/offset+octet-stream" };
  const start = (overwrite: string) =>
    server.fetch("/api/uploads", {
      method: "POST",
      headers: {
        "Tus-Resumable": "1.0.0",
        "Upload-Length": "200000",
        "Upload-Metadata": `path ${btoa("/up")},overwrite ${btoa(overwrite)}`,
      },
    });
  await call("PUT", "/up?op=CREATE", { body: "old" });
  expect(await (await start("false")).json()).toMatchObject({
    RemoteException: { exception: "FileAlreadyExistsException" },
  });
  const url = (await start("true")).headers.get("location")!;
  const offset = async () =>
    Number(
      (await server.fetch(url, { method: "HEAD", headers: tus })).headers.get("upload-offset"),
    );

  const headers = {
    ...tus,
    Host: "localhost",
    Authorization: `Bearer ${server.token}`,
    "Upload-Offset": 0,
    "Content-Length": bytes.length,
  };
  const cut = socket();
  cut.write(
    `PATCH ${url} HTTP/1.1\r\n${Object.entries(headers)
      .map((pair) => `${pair.join(": ")}\r\n`)
      .join("")}\r\n`,
  );
  cut.write(bytes.subarray(0, 70_000));
  await new Promise((resolve) => setTimeout(resolve, 300));
  cut.destroy();
  await expect.poll(offset, { timeout: 10_000 }).toBeGreaterThan(0);
  await server.halt("SIGKILL");
  await server.resume();
  expect(await (await call("GET", "/up?op=OPEN")).text()).toBe("old");

  const from = await offset();
  await server.fetch(url, {
    method: "PATCH",
    headers: { ...tus, "Upload-Offset": String(from) },
    body: bytes.subarray(from),
  });
  expect(bytes.equals(Buffer.from(await (await call("GET", "/up?op=OPEN")).arrayBuffer()))).toBe(
    true,
  );
  expect(await offset()).toBe(bytes.length);
});
