import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { Howdah } from "../../apps/client/howdah.ts";
import { MIGRATIONS } from "../../server/db/migrations/index.ts";
import { temporaryFolder, TestServer } from "../support/howdah.ts";
import { readText } from "../support/jobs.ts";

const STORED = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".zip"));
const COUNTS = "悟空\t100\n行者\t200\n";

function unpack(name: string) {
  const data = temporaryFolder();
  const files = unzipSync(readFileSync(path.join(import.meta.dirname, name)));
  for (const [file, bytes] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(data, file)), { recursive: true });
    writeFileSync(path.join(data, file), bytes);
  }
  return data;
}

test("the current format is among those stored (make.ts adds it)", () => {
  expect(STORED).toContain(`format-${MIGRATIONS.length}.zip`);
});

test.each(STORED)("%s opens with its files, trash, jobs and links", async (name) => {
  const server = await TestServer.startWith({ data: unpack(name) });
  onTestFinished(() => server.stop());
  const howdah = new Howdah(server);
  const { fs } = howdah;
  expect(await readText(fs, "/书/西游.txt")).toBe("行者\n悟空\n行者\n".repeat(100));
  expect(await fs.status("/书/西游.txt")).toMatchObject({
    owner: "ada",
    group: "class",
    permission: "640",
    blockSize: 1024,
  });
  const query = { "user.name": "hdfs" };
  const { items } = await server.json("/api/trash", { query });
  expect(items).toMatchObject([{ originalPath: "/deleted" }]);
  expect(await readText(fs, items[0].path)).toBe("come back");

  const [broken, counted] = await howdah.jobs();
  expect((await howdah.job(broken.id).report()).diagnostic).toMatchObject({
    message: "TypeError: no such column",
    record: { text: "行者" },
  });
  const job = howdah.job(counted.id);
  const report = await job.report();
  expect(report).toMatchObject({
    name: "词频",
    state: "SUCCEEDED",
    counters: { Own: { lines: 300 } },
  });
  expect((await job.logs(report.tasks[0].attempts[0].id)).stdout).toBe("hello\n");
  expect((await job.details()).configuration).toContainEqual(
    expect.objectContaining({ name: "course", value: "big data" }),
  );
  const [{ token }] = (await server.json("/api/shares")).links;
  expect((await server.json(`/api/shared/${token}/output`)).lines).toEqual(
    COUNTS.trim().split("\n"),
  );

  await fs.setPermission("/书/西游.txt", "644");
  const { id } = await server.json(`/api/jobs/${job.id}/rerun`, { body: { output: "/tmp/again" } });
  await howdah.job(id).wait();
  expect(await readText(fs, "/tmp/again/part-r-00000")).toBe(COUNTS);
  expect([(await server.json("/api/fsck")).isHealthy, server.stderr]).toEqual([true, ""]);
});
