import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Howdah } from "../apps/client/howdah.ts";
import { jhistOf, RETRIED_JOB } from "../server/jobs/import/test-support.ts";
import { encodePath } from "../shared/paths.ts";
import { removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";
import { sourceJob, submit } from "./support/jobs.ts";

const ESCAPE = "\x1b[2J\x07\x9b";
const NAMES = [
  `a${ESCAPE}b`,
  "x\r\nX-Injected 1",
  "..\\..\\up",
  "%2e%2e%2fup",
  "$(touch ran) `touch ran`",
  "' OR 1=1 --",
  '"<b>&',
  "-rf",
];
// oxlint-disable-next-line no-control-regex -- They are what is looked for.
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/;

let server: TestServer;
const folder = temporaryFolder();

beforeAll(async () => {
  server = await TestServer.start();
  for (const name of NAMES)
    await new Howdah(server).fs.create(`/odd/${name}`, Buffer.from(`${ESCAPE}\n`));
});
afterAll(async () => {
  await server.stop();
  removeFolder(folder);
});

async function expectPlainText(...args: string[]) {
  const { stdout, stderr } = await server.howdah(args, { cwd: folder });
  expect(stdout + stderr).toContain("\\x1b");
  expect(stdout + stderr, args.join(" ")).not.toMatch(CONTROL);
}

test("names stay text on a terminal", async () => {
  await Promise.all([
    ...["-ls", "-du", "-find"].map((command) => expectPlainText("dfs", command, "/odd")),
    ...["-count", "-checksum", "-rmdir"].map((command) =>
      expectPlainText("dfs", command, "/odd/a*"),
    ),
    expectPlainText("dfs", "-stat", "%n", "/odd/a*"),
    expectPlainText("fsck", "/odd", "-files"),
    expectPlainText("run", "wordcount", "/odd", `/odd/${NAMES[0]}`),
  ]);
});

test("a job's name, counters, logs and failure stay text on a terminal", async () => {
  const program = sourceJob(`name: ${JSON.stringify(ESCAPE)}, map(line, ctx) {
    ctx.counter(line, line).increment(1); ctx.status(line); console.log(line);
    if (ctx.inputFile.includes("up")) throw new TypeError(line); }`);
  const { id } = await (
    await submit(server, { program, inputs: ["/odd"], output: `/o${ESCAPE}` })
  ).wait();
  await Promise.all([
    expectPlainText("job", "-list", "all"),
    expectPlainText("job", "-history", "all", id),
    ...["-status", "-logs"].map((flag) => expectPlainText("job", flag, id)),
  ]);
});

test("an imported job's name, and a refused file's, stay text on a terminal", async () => {
  const [[, submitted], ...rest] = RETRIED_JOB;
  const file = path.join(server.data, "job.jhist");
  writeFileSync(
    file,
    jhistOf([["JobSubmitted", { ...submitted, jobName: ESCAPE }], ...rest], "Json"),
  );
  await expectPlainText("job", "-import", file);
  await expectPlainText("job", "-import", `missing${ESCAPE}`);
});

test("names stay inside their header", async () => {
  for (const name of NAMES) {
    const { status, headers } = await server.fetch(
      `/webhdfs/v1/odd${encodePath(`/${name}`)}?op=OPEN`,
    );
    expect([status, headers.has("X-Injected")]).toEqual([200, false]);
    expect(headers.get("Content-Disposition")).toMatch(/^attachment; filename=/);
  }
});

test.skipIf(process.platform === "win32")("-get writes inside its target alone", async () => {
  expect((await server.howdah(["dfs", "-get", "/odd", "got"], { cwd: folder })).code).toBe(0);
  expect(readdirSync(folder)).toEqual(["got"]);
  expect(readdirSync(path.join(folder, "got")).sort()).toEqual(NAMES.toSorted());
});
