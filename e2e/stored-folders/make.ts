import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import path from "node:path";
import { zipSync } from "fflate";
import { Howdah } from "../../apps/client/howdah.ts";
import { MIGRATIONS } from "../../server/db/migrations/index.ts";
import { packagePath } from "../../server/package-root.ts";
import { removeFolder, temporaryFolder, TestServer } from "../support/howdah.ts";
import { sourceJob, submit } from "../support/jobs.ts";

// Stores a data folder of the current format, for all later versions to open. Run it after a build
// when a migration is added: npx tsx e2e/stored-folders/make.ts

/** A made-up machine and account, in a year whose trash and uploads will not have expired. */
const DISGUISE = `
  import os from "node:os";
  import { syncBuiltinESMExports } from "node:module";
  Object.assign(os, { hostname: () => "lab", userInfo: () => ({ username: "hdfs" }) });
  syncBuiltinESMExports();
  const [now, shift] = [Date.now, Date.UTC(2100, 0) - Date.now()];
  Date.now = () => now() + shift;`;

async function fill(server: TestServer) {
  const { fs } = new Howdah(server);
  await fs.create("/书/西游.txt", Buffer.from("行者\n悟空\n行者\n".repeat(100)), {
    blockSize: 1024,
  });
  await fs.setOwner("/书/西游.txt", { owner: "ada", group: "class" });
  await fs.setPermission("/书/西游.txt", "640");
  await fs.create("/deleted", Buffer.from("come back"));
  await server.json("/api/trash", { body: { paths: ["/deleted"] } });

  const run = async (output: string, fields: string) =>
    (await submit(server, { program: sourceJob(fields), inputs: ["/书"], output })).wait();
  const { id } = await run(
    "/counts",
    `name: "词频", conf: { course: "big data" }, reduce: sum, setupMap: () => console.log("hello"),
    map(line, ctx) { ctx.counter("Own", "lines").increment(1); ctx.write(line, 1); }`,
  );
  await server.json(`/api/jobs/${id}/shares`, { body: { shows: ["output"] } });
  await run("/never", `name: "broken", map() { throw new TypeError("no such column"); }`);
}

const server = await TestServer.startWith({
  env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(DISGUISE)}` },
});
const copy = temporaryFolder();
try {
  await fill(server);
  await server.json("/api/backup", { body: { folder: copy } });
  await server.halt();
  const files = readdirSync(copy, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^token$|-ballast$/.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => [path.relative(copy, file).replaceAll("\\", "/"), readFileSync(file)] as const);
  for (const own of [`"${hostname()}"`, tmpdir() + path.sep, packagePath()]) {
    assert(!files.some(([, bytes]) => bytes.includes(own)), `The folder mentions ${own}`);
  }
  const zip = path.join(import.meta.dirname, `format-${MIGRATIONS.length}.zip`);
  writeFileSync(zip, zipSync(Object.fromEntries(files), { level: 9 }), { flag: "wx" });
} finally {
  await server.stop();
  removeFolder(copy);
}
