import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Howdah } from "../apps/client/howdah.ts";
import type { FileSystem } from "../server/fs/file-system.ts";
import { removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";
import { eventually, readText, sourceJob, submit, WORD_COUNT } from "./support/jobs.ts";
import { expectNoTemporaryFiles } from "./support/leftovers.ts";
import { tusUpload } from "./support/uploads.ts";

const disk = temporaryFolder();
const isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=64m", "tmpfs", disk]).status === 0;
if (!isMounted) removeFolder(disk);

describe.skipIf(!isMounted)("on a disk of 64 MiB, where one may be mounted", () => {
  let server: TestServer;
  let fs: FileSystem;
  let runs = 0;

  beforeAll(async () => {
    server = await TestServer.startWith({ data: path.join(disk, "data") });
    ({ fs } = new Howdah(server));
    await fs.create("/in", Buffer.from("a b a\n"));
  });
  afterAll(async () => {
    await server.halt();
    spawnSync("umount", ["--lazy", disk]);
    removeFolder(disk);
  });

  async function expectUsable() {
    const output = `/out${runs++}`;
    await (await submit(server, { program: WORD_COUNT, inputs: ["/in"], output })).wait();
    expect(await readText(fs, `${output}/part-r-00000`)).toBe("a\t2\nb\t1\n");
    await expectNoTemporaryFiles(server);
    expect((await server.json("/api/fsck")).isHealthy).toBe(true);
  }

  const FLOOD = `for (let n = 0; ; n++) ctx.write(n + "x".repeat(1000), n);`;

  test.each([
    ["its output", `reducers: 0, map(_line, ctx) { ${FLOOD} }`],
    ["its spills", `conf: { "io.sort.mb": 4 }, map(_line, ctx) { ${FLOOD} }`],
    [
      "its reducer's output",
      `map: (line, ctx) => ctx.write(line, 1), reduce(_key, _values, ctx) { ${FLOOD} }`,
    ],
  ])("a job that floods %s fails alone", async (_name, fields) => {
    const job = await submit(server, {
      program: sourceJob(fields),
      inputs: ["/in"],
      output: "/flood",
    });
    const ended = job.wait();
    while (!(await job.report()).finishTime)
      await fs.create("/beside", randomBytes(1e5), { overwrite: true });
    expect((await ended).diagnostic?.message).toContain("The disk is nearly full");
    await expectUsable();
    expect(server.stderr).toBe("");
  });

  test("an upload that does not fit is refused, and its space comes back", async () => {
    const big = Buffer.alloc(80 * 2 ** 20);
    await expect(fs.create("/in", big, { overwrite: true })).rejects.toThrow("The disk is full");
    await expect(fs.append("/in", big)).rejects.toThrow("The disk is full");
    await expect(tusUpload(server, "/big", big)).rejects.toThrow(/space|full/);
    await eventually(
      "there was room",
      async () => (await server.json("/api/storage")).volumes[0].remaining > 40e6,
    );
    await expectUsable();
  });

  test("when another program takes the last byte, files can still be read and deleted", async () => {
    await fs.create("/old", Buffer.alloc(8 * 2 ** 20));
    const filler = path.join(disk, "filler");
    expect(() => writeFileSync(filler, Buffer.alloc(64 * 2 ** 20))).toThrow("ENOSPC");
    await expect(fs.create("/new", Buffer.from("x"))).rejects.toThrow("disk is full");
    await server.halt("SIGKILL");
    await server.resume();
    expect(await readText(fs, "/in")).toBe("a b a\n");
    expect(await fs.delete("/old")).toBe(true);
    await eventually(
      "there was room",
      async () => (await server.json("/api/storage")).volumes[0].remaining > 2e6,
    );
    await expectUsable();
    rmSync(filler);
  });
});
