import { afterAll, beforeAll, expect, test } from "vitest";
import { Howdah } from "../apps/client/howdah.ts";
import type { FileSystem } from "../server/fs/file-system.ts";
import type { JobRequest } from "../shared/job-request.ts";
import { TestServer } from "./support/howdah.ts";
import { sourceJob, submit, WORD_COUNT } from "./support/jobs.ts";

let server: TestServer;
let fs: FileSystem;
let runs = 0;

beforeAll(async () => {
  server = await TestServer.start();
  ({ fs } = new Howdah(server));
  await fs.create("/in", Buffer.from("a\n"));
  await fs.create("/wide", Buffer.alloc(200_001, "\n"));
});
afterAll(() => server.stop());

/** The refusal's or the failure's message, or the state of a job that went well. */
async function endOf(request: Partial<JobRequest>) {
  const whole = { program: WORD_COUNT, inputs: ["/in"], output: `/out${runs++}`, ...request };
  const report = await submit(server, whole).then(
    (job) => job.wait(),
    (error: Error) => error,
  );
  return report instanceof Error ? report.message : (report.diagnostic?.message ?? report.state);
}

const setting = (name: string, value: number) => ({ conf: [{ name, value: String(value) }] });
const mapping = (body: string) => ({ program: sourceJob(`map(_line, ctx) { ${body} }`) });

test.each([
  ["a name", 255, (size: number) => `/${"西".repeat(size)}`],
  ["a path's depth", 1000, (size: number) => "/d".repeat(size)],
  ["a path's length", 8000, (size: number) => `/${"游".repeat(254)}`.repeat(40).slice(0, size)],
])("%s may reach %d and no more", async (_name, limit, pathOf) => {
  await fs.create(pathOf(limit), Buffer.from("x"));
  expect((await fs.status(pathOf(limit))).length).toBe(1);
  await expect(fs.create(pathOf(limit + 1), Buffer.from("x"))).rejects.toThrow(`is ${limit} `);
});

test("a file's layout has bounds", async () => {
  const create = (options: object) => fs.create("/f", Buffer.from("x"), options);
  await expect(create({ replication: 513 })).rejects.toThrow("1 to 512");
  await expect(create({ blockSize: 1000 })).rejects.toThrow("multiple of 512");
  const tooMany = { blockSize: 512, expectedLength: 100_000 * 512 + 1 };
  await expect(create(tooMany)).rejects.toThrow("may have 100000 blocks");
  await create({ replication: 512, blockSize: 512, expectedLength: 100_000 * 512 });
});

test("an oversized request is refused", async () => {
  expect((await server.fetch(`/api/jobs?search=${"a".repeat(256 * 1024)}`)).status).toBe(431);
  const body = Buffer.alloc(256 * 2 ** 20 + 1);
  await expect(server.json("/api/jobs", { body })).rejects.toThrow("limit of 256 MiB");
});

test.each([
  ["a glob", { inputs: [`/${"{a,b}".repeat(14)}`] }, /10,?000/],
  ["reducers", setting("mapreduce.job.reduces", 10_001), /10,?000/],
  [
    "maps",
    { inputs: ["/wide"], ...setting("mapreduce.input.fileinputformat.split.maxsize", 1) },
    /200,?000/,
  ],
  ["counters", mapping(`for (let n = 0; n <= 2000; n++) ctx.counter("g", "c" + n);`), /2,?000/],
  ["a counter's name", mapping(`ctx.counter("g", "c".repeat(257));`), /256/],
  [
    "named outputs",
    mapping(`for (let n = 0; n <= 1000; n++) ctx.writeTo("o" + n, "k", 1);`),
    /1,?000/,
  ],
  [
    "a JSON value's depth",
    {
      program: sourceJob(
        `value: "json", map(_line, ctx) { ctx.write("k", JSON.parse("[".repeat(1002) + "]".repeat(1002))); }`,
      ),
    },
    /1,?000/,
  ],
])("past the limit on %s, a job is told the limit", async (_name, request, limit) => {
  expect(await endOf(request)).toMatch(limit);
});

test("a job may have 2,000 counters of its own", async () => {
  expect(await endOf(mapping(`for (let n = 0; n < 2000; n++) ctx.counter("g", "c" + n);`))).toBe(
    "SUCCEEDED",
  );
});
