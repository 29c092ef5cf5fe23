import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { SHARED_PARTS } from "../../../shared/sharing.ts";
import { PuppetServer } from "./test-support.ts";

/** A job with a marker in each part that a link may or may not show. */
async function markedJob() {
  const server = await PuppetServer.start();
  server.details = {
    configuration: [
      { name: "db.password", value: "hunter2", source: "-D" },
      { name: "stream.map.streamprocessor", value: "grep «source»", source: "-D" },
    ],
    sources: [{ name: "job.ts", text: "«source»" }],
  };
  const job = await server.submit();
  const diagnostic = {
    message: "Error: bad line: «data»",
    source: { file: "job.ts", line: 3, frame: "throw Error(`bad line: ${line}`) // «source»" },
    trace: "«logs»",
    record: { file: "/in/a", offset: 0, text: "«data»" },
    key: "«data»",
  };
  const end = job.script.end("m0", { state: "FAILED", status: "«logs»", diagnostic });
  job.logs(end.attemptId, { stdout: "«logs»", stderr: "" });
  job.event(end);
  job.event(job.script.end("m1", { state: "FAILED", diagnostic: { message: "«data»" } }));
  job.event(job.script.end("r0", { hotKeys: [{ key: "«data»", records: 9000 }] }));
  await server.succeed(job, "«output»\t1\n");
  return { server, job, attemptId: end.attemptId };
}

const share = async (server, job, settings = {}) =>
  (await server.json(`/api/jobs/${job.id}/shares`, "POST", settings)).token;
const visit = (server, token, path = "") => fetch(`${server.url}/api/shared/${token}${path}`);

test.each([[[]], ...SHARED_PARTS.map((part) => [[part]])])(
  "a link that shows %j gives away nothing else",
  async (shows: string[]) => {
    const { server, job, attemptId } = await markedJob();
    const token = await share(server, job, { shows });
    const paths = [
      "",
      "/events",
      "/details",
      "/conf.xml",
      `/attempts/${attemptId}/logs`,
      "/output",
      "/output/largest",
    ];
    const bodies = await Promise.all(
      paths.map(async (p) => (await visit(server, token, p)).text()),
    );
    const [message] = await once(server.socket(`share=${token}`, {}), "message");
    const seen = [...bodies, message].join();
    expect(SHARED_PARTS.filter((part) => seen.includes(`«${part}»`))).toEqual(shows);
    expect(seen).toContain("Error: bad line:");
    expect(seen).not.toContain("hunter2");
  },
);

test("a link is no token", async () => {
  const { server, job } = await markedJob();
  const token = await share(server, job, { shows: SHARED_PARTS });
  for (const path of ["/api/jobs", "/api/shares", `/api/jobs/${job.id}`, "/ws/v1/history"]) {
    expect((await fetch(`${server.url}${path}?token=${token}&share=${token}`)).status).toBe(401);
  }
  const other = await server.submit("other");
  const [message] = await once(server.socket(`share=${token}&job=${other.id}`, {}), "message");
  expect(String(message)).not.toContain(other.id);
});

test("a link does not reach files later put at the job's output path", async () => {
  const { server, job } = await markedJob();
  const token = await share(server, job, { shows: ["output"] });
  const output = async () => (await visit(server, token, "/output")).json();
  await server.fs.create(`${server.output}/part-r-00001`, Buffer.from("private\t2\n"));
  expect(await output()).toMatchObject({ lines: ["«output»\t1"], missing: 0 });
  await server.fs.move(`${server.output}/part-r-00001`, `${server.output}/part-r-00000`, {
    overwrite: true,
  });
  expect(await output()).toMatchObject({ lines: [], files: [], missing: 1 });
  expect(await (await visit(server, token, "/output/largest")).json()).toMatchObject({
    values: [],
  });
});

test("a link stops working when it expires, is revoked or loses its job", async () => {
  const { server, job } = await markedJob();
  const expireTime = Date.now() + 60_000;
  const tokens = [
    await share(server, job, { expireTime }),
    await share(server, job),
    await share(server, job),
  ];
  const statuses = () =>
    Promise.all(tokens.map(async (token) => (await visit(server, token)).status));
  expect(await statuses()).toEqual([200, 200, 200]);
  await server.fetch(`/api/shares/${tokens[1]}`, "DELETE");
  const clock = vi.spyOn(Date, "now").mockReturnValue(expireTime);
  expect(await statuses()).toEqual([404, 404, 200]);
  expect((await server.json("/api/shares")).links).toMatchObject([{ token: tokens[2] }]);
  clock.mockRestore();
  await server.fetch(`/api/jobs/${job.id}`, "DELETE");
  expect(await statuses()).toEqual([404, 404, 404]);
});

test("a revoked link's open socket gets nothing more", async () => {
  const server = await PuppetServer.start();
  const job = await server.submit();
  const token = await share(server, job);
  const socket = server.socket(`share=${token}`, {});
  await once(socket, "message");
  const later = vi.fn<() => void>();
  socket.on("message", later);
  await server.fetch(`/api/shares/${token}`, "DELETE");
  job.event(job.script.begin("m0"));
  expect((await once(socket, "close"))[0]).toBe(1008);
  expect(later).not.toHaveBeenCalled();
});
