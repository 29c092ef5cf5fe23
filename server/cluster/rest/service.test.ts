import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { HdfsFileSystem } from "../hdfs/hdfs-file-system.ts";
import { Service } from "./service.ts";

const TOKEN = "IAAEcm9vdAR5YXJu";
const patience = { answerMillis: 300, failoverMillis: 5000, restMillis: 5000 };
const call = { path: "/x", user: "ada" };

async function serve(answer: (response: ServerResponse, request: IncomingMessage) => unknown) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(response, request);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}

const thrown = (response, status, exception, message = "") =>
  response.writeHead(status).end(JSON.stringify({ RemoteException: { exception, message } }));
const active = () => serve((response) => response.end('"active"'));
const service = (name, servers, token?) =>
  new Service({ name, urls: servers.map(({ url }) => url), token, patience });

test("passes over a dead NameNode, and waits for the standby to take over", async () => {
  const dead = await active();
  dead.close();
  const standby = await serve((response) =>
    standby.requests.length < 3 ? thrown(response, 403, "StandbyException") : response.end("1"),
  );
  expect(await service("NameNode", [dead, standby]).json({ ...call, method: "PUT" })).toBe(1);
});

test("gives up on a pair of which neither takes over", async () => {
  const { url } = await serve((response) => thrown(response, 403, "StandbyException"));
  const hasty = { ...patience, failoverMillis: 300 };
  const nameNodes = new Service({ name: "NameNode", urls: [url, url], patience: hasty });
  await expect(nameNodes.json(call)).rejects.toThrow("haadmin -getAllServiceState");
});

test("asks its own list for the active ResourceManager, not where a standby points", async () => {
  const [stranger, second] = [await active(), await active()];
  const first = await serve((response) =>
    response.writeHead(307, { Location: stranger.url }).end(),
  );
  const managers = service("ResourceManager", [first, second], TOKEN);
  await managers.json(call);
  await managers.json(call);
  expect([first, second, stranger].map(({ requests }) => requests.length)).toEqual([1, 2, 0]);
  expect(second.requests[0]).toMatchObject({
    url: "/x",
    headers: { "x-hadoop-delegation-token": TOKEN },
  });
});

test("never repeats a change that may have been carried out", async () => {
  const [silent, second] = [await serve(() => {}), await active()];
  const nameNodes = service("NameNode", [silent, second]);
  await expect(nameNodes.json({ ...call, method: "DELETE" })).rejects.toThrow("does not answer");
  expect(second.requests).toEqual([]);
  expect(await nameNodes.json(call)).toBe("active");
});

test("gives up on a silent service, and then fails at once for a while", async () => {
  const silent = await serve(() => {});
  const history = service("JobHistory", [silent]);
  await expect(history.json(call)).rejects.toThrow(`JobHistory at ${silent.url} does not answer`);
  await expect(history.json(call)).rejects.toThrow("does not answer");
  expect(silent.requests).toHaveLength(1);
});

test("gives up on an answer that stops halfway", async () => {
  const stalled = await serve((response) => response.write("{"));
  await expect(service("JobHistory", [stalled]).json(call)).rejects.toThrow("cut short");
});

test("follows a redirect to a DataNode, and adds no credentials to it", async () => {
  const dataNode = await serve((response) => response.end("content"));
  const nameNode = await serve((response) =>
    response.writeHead(307, { Location: `${dataNode.url}/d` }).end(),
  );
  const fs = new HdfsFileSystem(service("NameNode", [nameNode], TOKEN), "ada");
  expect(await text(await fs.open("/f"))).toBe("content");
  expect(nameNode.requests[0].url).toBe(`/webhdfs/v1/f?op=OPEN&delegation=${TOKEN}`);
  expect(JSON.stringify([dataNode.requests[0].url, dataNode.requests[0].headers])).not.toContain(
    TOKEN,
  );
});

test("says that a cluster demands Kerberos, and how to use a token", async () => {
  const secure = await serve((response) =>
    response.writeHead(401, { "WWW-Authenticate": "Negotiate" }).end(),
  );
  await expect(service("NameNode", [secure]).json(call)).rejects.toMatchObject({
    kind: "accessDenied",
    message: expect.stringMatching(/demands Kerberos.*HOWDAH_HDFS_TOKEN/),
  });
});

test("keeps a token out of errors that quote it", async () => {
  const quoting = await serve((response, { url }) =>
    thrown(response, 403, "IOException", `Bad ${url}`),
  );
  await expect(service("NameNode", [quoting], TOKEN).json(call)).rejects.toThrow(
    "Bad /x?delegation=******",
  );
});
