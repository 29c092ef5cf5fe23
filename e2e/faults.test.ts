import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Howdah } from "../apps/client/howdah.ts";
import type { FileSystem } from "../server/fs/file-system.ts";
import { removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";
import { eventually, gatedJob, readText, sourceJob, submit, WORD_COUNT } from "./support/jobs.ts";
import { childrenOf, expectEnded, expectNoTemporaryFiles, signal } from "./support/leftovers.ts";

let server: TestServer;
let fs: FileSystem;
let disks: string;
let volumes: string[];
let gate: string;

beforeEach(async () => {
  disks = temporaryFolder();
  gate = path.join(disks, "gate");
  volumes = ["a", "b"].map((name) => path.join(disks, name));
  server = await TestServer.start("--volumes", volumes.join(","));
  ({ fs } = new Howdah(server));
  await fs.create("/in", Buffer.from("a\nb\na\n"));
});
afterEach(async () => {
  await server.stop();
  removeFolder(disks);
});

const COUNTS = "a\t2\nb\t1\n";
const gated = (output: string, inputs = ["/in"]) =>
  submit(server, { program: gatedJob(gate), inputs, output });
const openGate = () => writeFileSync(gate, "");
const outputOf = (folder: string) => readText(fs, `${folder}/part-r-00000`);

test("a running job keeps its input when that is overwritten, cut or deleted", async () => {
  for (const name of ["/cut", "/deleted"]) await fs.create(name, Buffer.from("c\nd\n"));
  const job = await gated("/out", ["/in", "/cut", "/deleted"]);
  await fs.create("/in", Buffer.from("other\n"), { overwrite: true });
  await fs.truncate("/cut", 2);
  await fs.append("/cut", Buffer.from("x\n"));
  await fs.delete("/deleted");
  await server.json("/api/fsck");
  openGate();
  await job.wait();
  expect(await outputOf("/out")).toBe(`${COUNTS}c\t2\nd\t2\n`);
});

test("of two jobs that race for one output, one wins whole and the other says why it lost", async () => {
  await fs.create("/other", Buffer.from("z\n"));
  const jobs = [await gated("/out"), await gated("/out", ["/other"])];
  openGate();
  const reports = await Promise.all(jobs.map((job) => job.wait()));
  const winner = reports.findIndex(({ state }) => state === "SUCCEEDED");
  expect(await outputOf("/out")).toBe([COUNTS, "z\t1\n"][winner]);
  expect(reports[1 - winner].diagnostic?.message).toContain("already exists");
  await expectNoTemporaryFiles(server, volumes);
});

test("a job outlives a volume, and fails with the file's name when no replica is left", async () => {
  const job = await gated("/out");
  rmSync(volumes[0], { recursive: true });
  openGate();
  await job.wait();
  expect(await outputOf("/out")).toBe(COUNTS);

  for (const volume of volumes) rmSync(volume, { recursive: true, force: true });
  await server.halt();
  await server.resume();
  const lost = await (await gated("/lost")).wait();
  expect([lost.state, lost.diagnostic?.message]).toEqual([
    "FAILED",
    expect.stringContaining("/in"),
  ]);
  await fs.create("/in", Buffer.from("a\nb\na\n"), { overwrite: true });
  await (await gated("/lost")).wait();
  expect(await outputOf("/lost")).toBe(COUNTS);
});

test("jobs still compile and run after all the server's children are killed", async () => {
  openGate();
  await (await gated("/first")).wait();
  const children = await childrenOf(server);
  for (const pid of children) signal(pid, "SIGKILL");
  await expectEnded(children);
  await (await gated("/second")).wait();
  expect(await outputOf("/second")).toBe(COUNTS);
});

test("a task in an endless loop, and what it started, end when the server is killed", async () => {
  const program = sourceJob(`map() {
    require("node:child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
    require("node:fs").writeFileSync(${JSON.stringify(gate)}, "");
    for (;;);
  }`);
  await submit(server, { program, inputs: ["/in"], output: "/out" });
  await eventually("the loop began", () => existsSync(gate));
  const children = await childrenOf(server);
  await server.halt("SIGKILL");
  await expectEnded(children);
  expect(children.length).toBeGreaterThan(2);
});

// Every slot must be taken first, and each takes a process.
test.skipIf(availableParallelism() > 8)(
  "after a crash, queued jobs run and running ones fail with the reason",
  async () => {
    const slots = availableParallelism() + 4;
    const running = await Promise.all(
      Array.from({ length: slots }, (_, index) => gated(`/out${index}`)),
    );
    const saved = async () => (await server.json("/api/jobs?state=RUNNING")).total === slots;
    await eventually("every slot was taken", saved);
    await fs.create("/gone", Buffer.from("a\n"));
    const queued = await submit(server, {
      program: WORD_COUNT,
      inputs: ["/in"],
      output: "/queued",
    });
    const orphan = await submit(server, {
      program: WORD_COUNT,
      inputs: ["/gone"],
      output: "/orphan",
    });
    await fs.delete("/gone");
    const { state, submitTime } = await queued.report();
    expect(state).toBe("NEW");

    const children = await childrenOf(server);
    await server.halt("SIGKILL");
    await server.resume();
    expect(await queued.wait()).toMatchObject({ state: "SUCCEEDED", submitTime });
    expect(await outputOf("/queued")).toBe(COUNTS);
    expect((await orphan.wait()).diagnostic?.message).toMatch(/could not start again: .*\/gone/);
    expect((await running[0].wait()).diagnostic?.message).toContain("stopped unexpectedly");
    await expectEnded(children);
    await expectNoTemporaryFiles(server, volumes);
  },
);

test.skipIf(process.platform === "win32")(
  "Ctrl-C during a job and an upload leaves nothing behind",
  async () => {
    const job = await gated("/out");
    async function* endless() {
      yield Buffer.alloc(3e6);
      await new Promise(() => {});
    }
    const upload = fs.create("/half", endless()).catch((error: unknown) => error);
    const blocks = () =>
      readdirSync(volumes[0], { recursive: true, encoding: "utf8" }).filter((name) =>
        name.includes("blk_"),
      );
    await eventually("the upload began", () => blocks().length === 2);
    const children = await childrenOf(server);
    await server.halt("SIGINT");
    expect([server.process.exitCode, server.stderr]).toEqual([0, ""]);
    expect(await upload).toBeInstanceOf(Error);
    await expectEnded(children);
    await expectNoTemporaryFiles(server, volumes);

    await server.resume();
    expect(await job.report()).toMatchObject({ state: "KILLED" });
    expect((await fs.list("/")).map((file) => file.path).sort()).toEqual(["/in", "/tmp", "/user"]);
    await eventually("the upload's block was collected", () => blocks().length === 1);
  },
);
