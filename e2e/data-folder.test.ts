import { randomBytes } from "node:crypto";
import {
  chmodSync,
  cpSync,
  renameSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { Howdah } from "../apps/client/howdah.ts";
import { howdah, removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";
import { readText, submit, WORD_COUNT } from "./support/jobs.ts";

function newFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

async function serve(data: string, ...args: string[]) {
  const server = await TestServer.startWith({ data }, ...args);
  onTestFinished(() => server.halt());
  return { server, fs: new Howdah(server).fs };
}

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file).isFile());
}

async function expectRefusedUntouched(data: string, reason: string) {
  const state = () => [data, ...filesIn(data)].map((file) => [file, statSync(file).ctimeMs]);
  const before = state();
  const { code, stderr } = await howdah(["serve", "--no-open", "--port", "0", "--data", data]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(reason)]);
  expect(state()).toEqual(before);
}

test.skipIf(process.platform === "win32")(
  "a data folder that was open to all is closed",
  async () => {
    const data = newFolder();
    chmodSync(data, 0o1777);
    await expectRefusedUntouched(data, "all accounts share it");
    chmodSync(data, 0o755);
    await serve(data);
    expect(statSync(data).mode & 0o777).toBe(0o700);
  },
);

test("a folder of the user's own keeps its things", async () => {
  const data = newFolder();
  mkdirSync(path.join(data, "scratch"));
  writeFileSync(path.join(data, "scratch", "thesis.txt"), "mine");
  await expectRefusedUntouched(data, "not a data folder");
});

test("a newer or a damaged data folder is refused untouched, also after a crash", async () => {
  const data = newFolder();
  const { server, fs } = await serve(data);
  await fs.create("/f", Buffer.from("x"));
  await server.halt("SIGKILL");
  const file = path.join(data, "howdah.db");
  const database = readFileSync(file);
  expect(database.readUInt32BE(60)).toBeGreaterThan(0);
  database.writeUInt32BE(1000, 60);
  writeFileSync(file, database);
  await expectRefusedUntouched(data, "newer Howdah");
  writeFileSync(file, database.fill(1, 0, 100));
  await expectRefusedUntouched(data, "is damaged");
});

test("a backup of a busy server on two volumes can be served", async () => {
  const [disks, target] = [newFolder(), newFolder()];
  const volumes = ["a", "b"].map((name) => path.join(disks, name)).join(",");
  const { server, fs } = await serve(newFolder(), "--volumes", volumes);
  await fs.create("/西游.txt", Buffer.from("a b a\n"));
  const job = await submit(server, { program: WORD_COUNT, inputs: ["/西游.txt"], output: "/out" });
  const { counters } = await job.wait();
  const version = (number: number) => Buffer.alloc(200_000, `${number},`);
  const overwrite = (number: number) =>
    fs.create("/busy", version(number), { overwrite: true, blockSize: 8192 });
  await overwrite(0);
  const backup = server.howdah(["backup", target]);
  let isDone = false;
  void backup.finally(() => (isDone = true));
  // oxlint-disable-next-line no-unmodified-loop-condition -- The backup's end sets it.
  for (let number = 1; !isDone; number++) await overwrite(number);
  expect(await backup).toMatchObject({ code: 0, stderr: "" });
  expect(readdirSync(target)).not.toContain("howdah.db-wal");
  expect((await server.howdah(["backup", target])).stderr).toContain("not an empty folder");
  await server.halt();
  removeFolder(disks);

  const copy = await serve(target);
  const busy = await readText(copy.fs, "/busy");
  expect(busy).toBe(version(parseInt(busy)).toString());
  expect(await readText(copy.fs, "/out/part-r-00000")).toBe("a\t2\nb\t1\n");
  expect((await new Howdah(copy.server).job(job.id).report()).counters).toEqual(counters);
  expect((await copy.server.json("/api/fsck")).isHealthy).toBe(true);
  expect(copy.server.token).toBe(server.token);
});

test("a stopped server's backup names what was already lost, and keeps the rest", async () => {
  const [data, target] = [newFolder(), newFolder()];
  const { server, fs } = await serve(data);
  const good = randomBytes(1000);
  await fs.create("/good", good);
  await fs.create("/bad", randomBytes(2000));
  await server.halt();
  writeFileSync(
    filesIn(data).find((file) => statSync(file).size === 2000)!,
    randomBytes(2000),
  );
  const { code, stderr } = await server.howdah(["backup", target]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^\/bad has a block with no good/)]);

  writeFileSync(path.join(target, "unfinished-backup"), "");
  await expectRefusedUntouched(target, "not finished");
  removeFolder(path.join(target, "unfinished-backup"));
  const copy = await serve(target);
  expect(await buffer(await copy.fs.open("/good"))).toEqual(good);
  await expect(readText(copy.fs, "/bad")).rejects.toThrow("/bad");
});

test("a plain copy of a data folder cannot take the original's volumes, but a moved one can", async () => {
  const [data, copy, volume] = [newFolder(), newFolder(), newFolder()];
  const { server, fs } = await serve(data, "--volumes", volume);
  await server.halt();
  cpSync(data, copy, { recursive: true });
  await server.resume();
  await fs.create("/newer", Buffer.from("kept"));
  await server.halt();
  await expect(serve(copy)).rejects.toThrow("of which this is a copy");
  removeFolder(copy);
  renameSync(data, copy);
  expect(await readText((await serve(copy)).fs, "/newer")).toBe("kept");
});
