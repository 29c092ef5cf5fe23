import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { findInsights } from "../../shared/insights/index.ts";
import { foldEvents } from "../../shared/report/fold.ts";
import { EXAMPLES, isDriver } from "../engine/example-catalogue.ts";
import { job, TestEngine } from "../engine/test-support.ts";
import { parseConfXml } from "../formats/conf-xml.ts";
import { packagePath } from "../package-root.ts";
import { jobFromJhist } from "./import/jhist-job.ts";

const HISTORIES = path.join(process.env.HOWDAH_SHARED ?? "../shared", "jhist");
const engine = new TestEngine();
afterAll(() => engine.close());

/** A job whose map runs `write` for each `n` below `count`. */
const writing = (count: number, write: string, rest = "reduce: sum") =>
  job(
    `key: "text", value: "long", map(line, ctx) { for (let n = 0; n < ${count}; n++) ${write}; }, ${rest}`,
  );

async function insightsOf(program, trial = {}) {
  const { report, details, text } = await engine.run(program, trial);
  // A busy machine can hold any task up.
  const insights = findInsights(report, details).filter(({ kind }) => kind !== "straggler");
  return { insights, state: report.state, text };
}

test("skew names the hot key", async () => {
  const program = writing(20_000, `ctx.write(n % 5 ? "未知" : "user" + n, 1)`);
  for (const reducers of [1, 3]) {
    const { insights } = await insightsOf(program, { conf: { "mapreduce.job.reduces": reducers } });
    expect(insights).toMatchObject([{ kind: "skew", hotKeys: [{ key: "未知", records: 16_000 }] }]);
  }
});

test.each([
  ["missingCombiner", writing(200_000, `ctx.write("k" + (n % 50), 1)`)],
  ["uselessCombiner", writing(200_000, `ctx.write("k" + n, 1)`, "combine: sum, reduce: sum")],
])("%s", async (kind, program) => {
  expect((await insightsOf(program)).insights).toMatchObject([{ kind }]);
});

test("a large gzip file is unsplittable", async () => {
  const input = { "big.gz": gzipSync(`${"x".repeat(1023)}\n`.repeat(17_000), { level: 0 }) };
  const conf = { "mapreduce.input.fileinputformat.split.maxsize": 8 * 2 ** 20 };
  const { insights } = await insightsOf(writing(0, ""), { input, conf });
  expect(insights).toMatchObject([
    { kind: "unsplittableInput", evidence: expect.stringContaining("big.gz") },
  ]);
});

const smallFiles = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`${n}.txt`, "a\n"]));
const counting = writing(1, "ctx.write(line, 1)");
const hoarding = job(`key: "text", value: "long", map(line, ctx) {
  globalThis.kept = Buffer.alloc(200 * 2 ** 20, 1);
  ctx.write(line, 1);
}`);

test.each([
  [
    "repeatedSpills",
    writing(200_000, `ctx.write("key" + n, 1)`),
    { conf: { "mapreduce.task.io.sort.mb": 1 } },
  ],
  ["tinyTasks", counting, { input: smallFiles }],
  [
    "tinyTasks",
    counting,
    { input: "a\n".repeat(60), conf: { "mapreduce.input.fileinputformat.split.maxsize": 2 } },
  ],
  ["emptyReducers", counting, { conf: { "mapreduce.job.reduces": 6 } }],
  ["memoryKill", hoarding, { conf: { "mapreduce.map.memory.mb": 200 } }],
])("the settings for %s cure it, and keep the output", async (kind, program, trial) => {
  const before = await insightsOf(program, trial);
  expect(before.insights).toMatchObject([{ kind }]);
  const conf = { ...trial.conf, ...before.insights[0].settings };
  const text = before.state === "SUCCEEDED" ? before.text : "a\t1\n";
  expect(await insightsOf(program, { ...trial, conf })).toEqual({
    insights: [],
    state: "SUCCEEDED",
    text,
  });
});

test.each(EXAMPLES.filter((each) => !isDriver(each) && each.runs !== "streaming"))(
  "the example $name has none on its sample",
  async ({ name, sampleInputs, sampleSideFiles, parameters }) => {
    const data = packagePath("examples/data");
    const read = (files: readonly string[]) =>
      Object.fromEntries(
        files.map((file) => [path.basename(file), readFileSync(path.join(data, file))]),
      );
    const inputs = sampleInputs.flatMap((folder) =>
      readdirSync(path.join(data, folder)).map((file) => path.join(folder, file)),
    );
    const conf = Object.fromEntries(parameters.map((each) => [each.name, each.sample]));
    const trial = { input: read(inputs), files: read(sampleSideFiles), conf };
    const result = await insightsOf({ kind: "example", name }, trial);
    expect(result).toMatchObject({ insights: [], state: "SUCCEEDED" });
  },
);

describe.skipIf(!existsSync(HISTORIES))("histories that Hadoop wrote", () => {
  const names = existsSync(HISTORIES) ? readdirSync(HISTORIES) : [];
  const read = (name: string) => readFileSync(path.join(HISTORIES, name));
  const histories = names.filter((name) => name.endsWith(".jhist"));

  // With no folder there are no cases, so this is what shows as skipped.
  test("are at hand", () => expect(histories).not.toEqual([]));

  test.each(histories)("%s has none", async (name) => {
    const report = foldEvents(undefined, await jobFromJhist(read(name), name));
    const conf = names.filter((other) => other === `${report.id}_conf.xml`);
    const configuration = conf.flatMap((file) => parseConfXml(read(file), file));
    expect(findInsights(report, { configuration, sources: [] })).toEqual([]);
  });
});
