import { createServer } from "node:http";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { Access } from "./access.ts";
import { createApp } from "./app.ts";
import { listen } from "./listen.ts";

test("a failure is logged with its route, and with no token or share link", async () => {
  const lines: string[] = [];
  const log = pino({}, { write: (line) => lines.push(line) });
  const access = new Access({ token: "t0ken", superuser: "ada", host: "127.0.0.1", auth: "token" });
  const handle = () => Promise.reject(new Error("A fault"));
  const routes = [{ method: "get", path: "/api/shared/:token", summary: "", handle } as const];
  const server = createServer(createApp({ access, log, routes, protocols: [] }));
  onTestFinished(() => server.close().closeAllConnections());
  const url = `${await listen(server, "127.0.0.1", 0)}/api/shared/l1nk?token=t0ken`;
  const headers = { Authorization: "Bearer t0ken", Cookie: "a=t0ken", Referer: url };
  expect((await fetch(url, { headers })).status).toBe(500);
  expect(lines).toEqual([expect.stringMatching(/A fault.*\/api\/shared\/:token/)]);
  expect(lines[0]).not.toMatch(/t0ken|l1nk/);
});
