import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { bufferSource } from "../chunks.ts";
import { Previewer } from "./previewer.ts";

test("three decoders run at once, and one that hangs is stopped after 30 seconds", async () => {
  const folder = mkdtempSync(path.join(tmpdir(), "howdah-test-"));
  const decoder = path.join(folder, "hangs.cjs");
  writeFileSync(decoder, 'process.on("message", () => {});');
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    rmSync(folder, { recursive: true });
  });
  const previewer = new Previewer(decoder);
  const request = {
    source: bufferSource(gzipSync("a\n")),
    path: "/a.gz",
    options: {},
    signal: new AbortController().signal,
  };
  const refusals = [];
  for (let count = 0; count < 4; count++) {
    previewer.preview(request).catch((error) => refusals.push(error.message));
  }
  await vi.advanceTimersByTimeAsync(29_999);
  expect(refusals).toEqual([]);
  await vi.advanceTimersByTimeAsync(2);
  expect(refusals).toEqual(Array(3).fill(expect.stringContaining("takes over 30 seconds")));
  await vi.advanceTimersByTimeAsync(30_000);
  expect(refusals).toHaveLength(4);
});
