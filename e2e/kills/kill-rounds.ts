import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { FileSystem } from "../../server/fs/file-system.ts";
import { WebHdfsFileSystem } from "../../server/fs/webhdfs/webhdfs-file-system.ts";
import { baseName } from "../../shared/paths.ts";
import type { FsckReport } from "../../shared/storage-api.ts";
import { removeFolder, temporaryFolder, TestServer } from "../support/howdah.ts";

const WRITERS = 4;
const NAMES = ["a", "b", "c", "西"];

type Files = ReadonlyMap<string, Buffer>;
type Random = (limit: number) => number;

/** Changes the files in one folder, one at a time, and knows what must be there after a kill. */
class Writer {
  acknowledged = 0;
  readonly #folder: string;
  readonly #random: Random;
  #files: Files = new Map();
  /** What the files are if the change in flight got through. */
  #pending: Files = new Map();

  constructor(folder: string, random: Random) {
    this.#folder = folder;
    this.#random = random;
  }

  async writeUntilKilled(fs: FileSystem): Promise<void> {
    try {
      for (;;) {
        await this.#change(fs);
        this.#files = this.#pending;
        this.acknowledged += 1;
      }
    } catch (error) {
      if (
        !/^(No server answers|The connection|The server's answer was cut)/.test(
          (error as Error).message,
        )
      )
        throw error;
    }
  }

  async verify(fs: FileSystem): Promise<void> {
    await fs.mkdirs(this.#folder);
    const found = new Map<string, Buffer>();
    for (const file of await fs.list(this.#folder))
      found.set(baseName(file.path), await buffer(await fs.open(file.path)));
    const matches = (files: Files) =>
      files.size === found.size &&
      [...files].every(([name, bytes]) => found.get(name)?.equals(bytes));
    assert(
      matches(this.#files) || matches(this.#pending),
      `${this.#folder} lost a change, or shows half of one`,
    );
    this.#files = found;
  }

  #change(fs: FileSystem): Promise<unknown> {
    const random = this.#random;
    const [name, other] = [0, 1].map(() => NAMES[random(NAMES.length)]);
    const file = `${this.#folder}/${name}`;
    const bytes = Buffer.alloc(random(2 ** (1 + random(21))), `${random(1e9)},`);
    const files = new Map(this.#files);
    const old = files.get(name);
    this.#pending = files;
    const choice = old ? random(8) : 0;
    if (!old || choice < 2) {
      files.set(name, bytes);
      return fs.create(file, bytes, { overwrite: !!old, blockSize: 2 ** 19 });
    }
    if (choice < 5) {
      files.set(name, Buffer.concat([old, bytes]));
      return fs.append(file, bytes);
    }
    if (choice < 6) {
      files.set(name, old.subarray(0, random(old.length + 1)));
      return fs.truncate(file, files.get(name)!.length);
    }
    files.delete(name);
    if (other === name) return fs.delete(file);
    files.set(other, old);
    return fs.move(file, `${this.#folder}/${other}`, { overwrite: true });
  }
}

/** Kills a busy server again and again, and gives how many changes it had acknowledged. */
export async function killRounds(rounds: number, seed: number): Promise<number> {
  const generator = xoroshiro128plus(seed);
  const random: Random = (limit) => uniformInt(generator, 0, limit - 1);
  const disks = temporaryFolder();
  const server = await TestServer.start(
    "--volumes",
    ["a", "b"].map((name) => path.join(disks, name)).join(","),
  );
  try {
    const fs = new WebHdfsFileSystem(server);
    const writers = Array.from(
      { length: WRITERS },
      (_, index) => new Writer(`/writer${index}`, random),
    );
    for (let round = 0; round < rounds; round += 1) {
      const kill = setTimeout(20 + random(250)).then(() => server.halt("SIGKILL"));
      await Promise.all([kill, ...writers.map((writer) => writer.writeUntilKilled(fs))]);
      await server.resume();
      await Promise.all(writers.map((writer) => writer.verify(fs)));
      await expectClean(server, disks);
    }
    assert.equal(server.stderr, "");
    return writers.reduce((total, writer) => total + writer.acknowledged, 0);
  } finally {
    await server.stop();
    removeFolder(disks);
  }
}

/** Every replica is good, and soon no other block file is left. */
async function expectClean(server: TestServer, disks: string): Promise<void> {
  const report = (await (await server.fetch("/api/fsck")).json()) as FsckReport;
  assert.deepEqual([report.isHealthy, report.entries], [true, []]);
  const onDisk = () =>
    readdirSync(disks, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.includes("blk_"),
    ).length;
  for (let tries = 0; onDisk() !== report.goodReplicas; tries += 1) {
    assert(tries < 500, "Orphaned blocks were not collected");
    await setTimeout(20);
  }
}
