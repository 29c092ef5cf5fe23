import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TestStore } from "./test-support.ts";

vi.mock("node:fs", { spy: true });

const OLD = randomBytes(100_000);
let rig: TestStore;

beforeEach(async () => {
  rig = new TestStore();
  await rig.fs.create("/f", OLD);
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.mocked(fs.statfsSync).mockReset();
  vi.mocked(fs.fdatasync).mockReset();
  return rig.remove();
});

async function expectRefusedWithNothingLost() {
  await expect(rig.fs.create("/f", randomBytes(3e6), { overwrite: true })).rejects.toThrow(
    "The disk is full",
  );
  await expect(rig.fs.append("/f", randomBytes(3e6))).rejects.toThrow("The disk is full");
  expect((await rig.read("/f")).equals(OLD)).toBe(true);
  expect((await rig.replicas()).map((file) => fs.statSync(file).size)).toEqual([OLD.length]);
  expect(await rig.fs.delete("/f")).toBe(true);
}

test("a disk with only its reserve left takes no more blocks", async () => {
  vi.mocked(fs.statfsSync).mockReturnValue({ bsize: 4096, blocks: 1e6, bavail: 100 } as fs.StatsFs);
  await expectRefusedWithNothingLost();
});

test("a disk that fills during a write gets its space back", async () => {
  vi.mocked(fs.fdatasync).mockImplementation((_descriptor, done) =>
    done({ code: "ENOSPC" } as never),
  );
  await expectRefusedWithNothingLost();
});
