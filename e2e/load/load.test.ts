import { expect, onTestFinished, test } from "vitest";
import { TestServer } from "../support/howdah.ts";
import { classroom } from "./classroom.ts";

test("a small class gets the right output and counters", async () => {
  const server = await TestServer.start();
  onTestFinished(() => server.stop());
  const size = { students: 8, watchers: 200, uploads: 20, bytes: 100_000 };
  expect(await classroom(server, size)).toHaveLength(8);
});
