import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import type { TestServer } from "../../e2e/support/howdah.ts";
import { send, type HttpRequest } from "../../server/fs/webhdfs/http.ts";
import { asMillis, report, timed } from "./bench.ts";

/** Takes an answer without parsing it, so that this process adds no delay of its own. */
export async function drain(
  { url, token }: TestServer,
  path: string,
  request: HttpRequest = { method: "GET" },
): Promise<void> {
  const headers = { Authorization: `Bearer ${token}`, ...request.headers };
  await finished((await send(new URL(url + path), { ...request, headers })).resume());
}

export async function command(server: TestServer, ...args: string[]): Promise<void> {
  const { code, stderr } = await server.howdah(args);
  if (code !== 0) throw new Error(stderr);
}

/** Prints how long some work takes, and the longest that another request waits meanwhile. */
export async function reportWithStall(
  server: TestServer,
  what: string,
  work: () => Promise<unknown>,
): Promise<void> {
  const ping = (): Promise<number> => timed(() => drain(server, "/api/mode"));
  await ping();
  let [stall, isDone] = [0, false];
  const pings = async (): Promise<void> => {
    for (; !isDone; await delay(5)) stall = Math.max(stall, await ping());
  };
  const [millis] = await Promise.all([timed(work).finally(() => (isDone = true)), pings()]);
  report(what, asMillis(millis), `others wait up to ${asMillis(stall)}`);
}
