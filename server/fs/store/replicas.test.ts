import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { crc32c } from "../crc32c.ts";
import { createOutputFile, openInputFile } from "../task-io.ts";
import { flipByte, TestStore } from "./test-support.ts";

const BYTES = randomBytes(300_000);
let rig: TestStore;

beforeEach(async () => {
  rig = new TestStore("a", "b", "c");
  await rig.fs.create("/f", BYTES, { replication: 2 });
});
afterEach(() => rig.remove());

async function expectWholeReplicas(count: number, bytes = BYTES) {
  const replicas = await rig.replicas();
  expect(replicas.map((file) => readFileSync(file).equals(bytes))).toEqual(Array(count).fill(true));
  return replicas.map((file) => path.relative(rig.folder, file)[0]);
}

test("a block is pieced together from two damaged replicas, and both are healed", async () => {
  const [first, second] = await rig.replicas();
  flipByte(first, 5);
  truncateSync(second, 200_000);
  expect((await rig.read("/f")).equals(BYTES)).toBe(true);
  await expectWholeReplicas(2);
});

test("with no good replica, a read names the file and block, and the rest stays readable", async () => {
  for (const replica of await rig.replicas()) flipByte(replica, 100_000);
  await expect(rig.read("/f")).rejects.toThrow(/block blk_\d+ of \/f: every replica is corrupt/);
  expect(await buffer(await rig.fs.open("/f", { length: 9 }))).toEqual(BYTES.subarray(0, 9));
  expect(await rig.store.fsck("root", "/")).toMatchObject({ isHealthy: false, corruptBlocks: 1 });
  expect(await rig.replicas()).toHaveLength(2);
  expect(await rig.store.report()).toMatchObject({ lostBlocks: 1, damagedFiles: ["/f"] });
});

test("a deleted replica is missing, not corrupt, before and after the healer has seen it", async () => {
  const [first, second] = await rig.replicas();
  const states = () =>
    rig.store
      .blocks("root", "/f")[0]
      .replicas.map(({ state }) => state)
      .sort();
  rmSync(first);
  flipByte(second, 0);
  expect(states()).toEqual(["good", "missing"]);
  await expect(rig.read("/f")).rejects.toThrow("corrupt or missing");
  await rig.store.settled();
  expect(states()).toEqual(["corrupt", "missing"]);
});

test("a file's CRC32C follows from its chunks', whatever its blocks", async () => {
  const size = fc.integer({ min: 0, max: BYTES.length });
  const blockSize = fc.constantFrom(16_896, 65_536, 131_584, 2 ** 27);
  const property = fc.asyncProperty(size, size, blockSize, async (first, second, blockSize) => {
    await rig.fs.create("/g", BYTES.subarray(0, first), { blockSize, overwrite: true });
    await rig.fs.append("/g", BYTES.subarray(0, second));
    const content = await rig.fs.open("/g");
    expect(content.crc32c!()).toBe(crc32c(await buffer(content)));
  });
  await fc.assert(property, { numRuns: 12 });
});

test("fsck finds damage that no read has met, and it heals", async () => {
  rmSync((await rig.replicas())[1]);
  expect(await rig.store.fsck("root", "/")).toMatchObject({
    isHealthy: true,
    underReplicatedBlocks: 1,
  });
  await expectWholeReplicas(2);
});

test("an append goes on without a missing replica, which is then made again", async () => {
  rmSync((await rig.replicas())[0]);
  await rig.fs.append("/f", BYTES);
  await expectWholeReplicas(2, Buffer.concat([BYTES, BYTES]));
});

test("replication rises and falls, on different volumes", async () => {
  await rig.fs.setReplication("/f", 10);
  expect(await expectWholeReplicas(3)).toEqual(["a", "b", "c"]);
  await rig.fs.setReplication("/f", 1);
  await expectWholeReplicas(1);
});

test("a wiped volume is filled again, and one left out is drained", async () => {
  await rig.fs.setReplication("/f", 3);
  await rig.store.settled();
  rmSync(path.join(rig.folder, "a"), { recursive: true });
  await rig.restart();
  await expectWholeReplicas(3);
  await rig.restart("d");
  expect(await expectWholeReplicas(1)).toEqual(["d"]);
});

test("a foreign or unusable volume is refused untouched, and not remembered", async () => {
  const other = new TestStore();
  await expect(other.restart(path.join(rig.folder, "a"))).rejects.toThrow(
    "another data folder's blocks",
  );
  await expect(other.restart("fine", "howdah.db/below")).rejects.toThrow("Cannot use the volume");
  await other.restart();
  expect((await other.store.report()).volumes).toMatchObject([
    { folder: path.join(other.folder, "volume") },
  ]);
  await other.remove();
  await expectWholeReplicas(2);
});

test("orphans are collected at the start", async () => {
  const [replica] = await rig.replicas();
  writeFileSync(replica.replace(/\d+$/, "1073741999"), "left by a crash");
  await rig.restart();
  await expectWholeReplicas(2);
});

test("a reader keeps the version that it opened", async () => {
  const reader = await rig.fs.open("/f");
  await rig.fs.truncate("/f", 10);
  await rig.fs.append("/f", Buffer.from("more"));
  await rig.fs.delete("/f");
  expect(await rig.replicas()).toHaveLength(2);
  expect((await buffer(reader)).equals(BYTES)).toBe(true);
  await expect.poll(() => rig.replicas()).toEqual([]);
});

test("appends at the same time each land whole", async () => {
  await rig.fs.create("/log", new Uint8Array(0), { blockSize: 512 });
  const lines = Array.from({ length: 20 }, (_, index) => String(index).padEnd(99, "."));
  await Promise.all(lines.map((line) => rig.fs.append("/log", Buffer.from(`${line}\n`))));
  expect((await rig.read("/log")).toString().trim().split("\n").sort()).toEqual(lines.sort());
});

test("a task reads around damage and reports it, and its output appears all at once", async () => {
  const storage = rig.store.jobStorage("root");
  const pinned = await storage.pin([await rig.fs.status("/f")]);
  const stage = await storage.stageOutput("/out", { blockSize: 102_400, replication: 1 });
  const rival = await storage.stageOutput("/out");
  flipByte(pinned.locations[0].blocks[0].replicas[0].file, 0);
  const output = createOutputFile(stage.target);
  output.write(await openInputFile(pinned.locations[0]).read(0, BYTES.length));
  pinned.release();
  await expectWholeReplicas(2);

  await expect(rig.fs.status("/out")).rejects.toThrow("does not exist");
  await stage.commit([{ name: "part-r-00000", location: output.close() }]);
  await expect(rival.commit([])).rejects.toThrow("already exists");
  expect(await rig.fs.list("/out")).toMatchObject([
    { path: "/out/_SUCCESS" },
    { length: BYTES.length },
  ]);
  expect((await rig.read("/out/part-r-00000")).equals(BYTES)).toBe(true);
  expect(await rig.replicas()).toHaveLength(2 + 3);
});
