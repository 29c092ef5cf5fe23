import { readdirSync } from "node:fs";
import { afterAll, describe, expect, test, vi } from "vitest";
import { JOB_GROUP, TASK_GROUP } from "../../shared/counters.ts";
import { job, TestEngine } from "./test-support.ts";

const engine = new TestEngine();
afterAll(() => engine.close());

const mapping = (body, types = `key: "text", value: "long"`) =>
  job(`${types}, map(line, ctx) { ${body} }`);
const reducing = (fields) =>
  job(
    `key: "text", value: "int", map(line, ctx) { ctx.write(line, 2e9); ctx.write(line, 2e9); }, ${fields}`,
  );
const attemptsOf = ({ report }) =>
  report.tasks.flatMap(({ attempts }) => attempts.map(({ state }) => state));

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("refused before any task starts", () => {
  test.each([
    [job(`key: "text",\nvalue: "long"\nmap() {}`), /does not compile: job\.ts:5:1: Expected "}"/],
    [{ kind: "source", fileName: "job.ts", code: "export const x = 1" }, /exports no job/],
    [job(`key: "string", value: "long", map() {}`), /key is 'string'.*"text"/],
    [
      job(`key: "text", value: "long", map() {}, reducer: sum`),
      /no field "reducer".*Did you mean "reduce/,
    ],
    [job(`key: "text", value: "long", async map() {}`), /map is .*not an async one/],
    [job(`key: "text", value: "text", map() {}, reduce: sum`), /sum, min and max need/],
    [job(`key: "text", value: "long", groupBy: 2, map() {}`), /groupBy is 2/],
    [
      job(`key: "text", value: "long", map() {}`, `throw new Error("at the top");`),
      /at the top\n\nat job\.ts:1/,
    ],
    [
      job(`key: "text", value: "long", map() { x(); }`, `import x from "./secret.ts";`),
      /cannot be imported here/,
    ],
    [
      job(`key: "text", value: "long", map() {}, conf: { "io.sort.mb": "lots" }`),
      /sort\.mb is "lots"/,
    ],
    [{ kind: "example", name: "wordcuont" }, /The examples are wordcount/],
  ])("case %#", async (program, message) => {
    await expect(engine.run(program)).rejects.toThrow(message);
  });
});

test("a map that throws gives its message, source line and record, and leaves nothing", async () => {
  const result = await engine.run(
    mapping(`\nif (line === "坏") throw new Error("bad line");\nctx.write(line, 1);`),
    {
      input: "好\n坏\n",
    },
  );
  expect(result.report.diagnostic).toMatchObject({
    message: "bad line",
    source: { file: "job.ts", line: 4, frame: expect.stringContaining(`> 4 | if (line === "坏")`) },
    record: { file: expect.stringMatching(/\/in\.txt$/), offset: 4, text: "坏" },
  });
  expect(attemptsOf(result)).toEqual(["FAILED", "FAILED"]);
  expect(result.parts).toBeUndefined();
  expect(readdirSync(engine.scratchRoot)).toEqual([]);
  expect(readdirSync(engine.folder).filter((name) => name.startsWith("_"))).toEqual([]);
});

describe("fails at the first attempt, with a clear cause", () => {
  test.each([
    [
      "a fraction as a long",
      mapping(`ctx.write(line, 0.5)`),
      /value 0\.5 does not fit the type "long"/,
    ],
    ["a rounded long", mapping(`ctx.write(line, 2 ** 53)`), /does not fit the type "long"/],
    ["a number as text", mapping(`ctx.write(1, 1)`), /key 1 does not fit the type "text"/],
    ["half an emoji", mapping(`ctx.write("😀"[0], 1)`), /half of a character/],
    [
      "a short tuple",
      mapping(`ctx.write([line], 1)`, `key: ["text", "int"], value: "int"`),
      /array of 2/,
    ],
    [
      "NaN in JSON",
      mapping(`ctx.write(line, { a: [NaN] })`, `key: "text", value: "json"`),
      /NaN does not fit/,
    ],
    [
      "a Map in JSON",
      mapping(`ctx.write(line, new Map())`, `key: "text", value: "json"`),
      /Map.* does not fit/,
    ],
    ["an overflowing sum", reducing(`reduce: sum`), /4000000000 does not fit the type "int"/],
    ["an overflowing combiner", reducing(`combine: sum`), /4000000000 does not fit the type "int"/],
    ["a second pass", reducing(`reduce(k, values) { [...values]; [...values]; }`), /only once/],
    [
      "values.length",
      reducing(`reduce(k, values, ctx) { ctx.write(k, values.length); }`),
      /no length/,
    ],
    [
      "a combiner's new key",
      reducing(`combine(k, v, ctx) { ctx.write("z", 1); }`),
      /must write the key/,
    ],
    ["undefined output", reducing(`reduce(k, v, ctx) { ctx.write(k); }`), /undefined/],
    [
      "a path as an output's name",
      mapping(`ctx.writeTo("../x", 1, 1)`),
      /cannot be an output's name/,
    ],
    ["a promise", mapping(`return Promise.resolve()`), /returned a promise/],
    ["process.exit", mapping(`try { process.exit(0); } catch {}`), /process\.exit\(0\)/],
    ["a fractional counter", mapping(`ctx.counter("g", "c").increment(0.5)`), /whole numbers/],
    [
      "a flood of counters",
      mapping(`for (let n = 0; ; n++) ctx.counter("g", "c" + n)`),
      /counters\.max/,
    ],
    ["a missing side file", mapping(`ctx.readFile("shops.csv")`), /no side file 'shops\.csv'/],
    ["a TypeError", mapping(`line.nope()`), /^TypeError: line\.nope is not a function/],
  ])("%s", async (_name, program, message) => {
    const result = await engine.run(program);
    expect(result.report.diagnostic?.message).toMatch(message);
    expect(attemptsOf(result).filter((state) => state === "FAILED")).toHaveLength(1);
  });
});

test("a job's try/catch hides a misfit record, but not a failed spill", async () => {
  const skipping = mapping(`try { ctx.write(line, Number(line)); } catch {}`);
  expect((await engine.run(skipping, { input: "1\nx\n2\n" })).text).toBe("1\t1\n2\t2\n");

  const swallowing = job(
    `key: "int", value: "int", conf: { "io.sort.mb": 1 },
    map(_line, ctx) { for (let n = 0; n < 30000; n++) try { ctx.write(n, n); } catch {} },
    combine(key, values, ctx) { if (!thrown++) null.x; for (const value of values) ctx.write(key, value); }`,
    "let thrown = 0;",
  );
  expect((await engine.run(swallowing)).report).toMatchObject({
    state: "FAILED",
    diagnostic: { key: "0" },
  });
});

test("a crashed attempt is retried, and its counts and output drop out", async () => {
  const result = await engine.run(
    job(`key: "text", value: "null", reducers: 0, map(line, ctx) {
      ctx.write(line, null); ctx.counter("g", "seen").increment(); console.log("hello"); console.error("oh");
      if (ctx.conf.get("mapred.task.id").endsWith("_0")) process.kill(process.pid, "SIGKILL"); }`),
  );
  expect([attemptsOf(result), result.text, { ...result.counters.g }]).toEqual([
    ["FAILED", "SUCCEEDED"],
    "a\n",
    { seen: 1 },
  ]);
  expect(result.counters[JOB_GROUP]).toMatchObject({ TOTAL_LAUNCHED_MAPS: 2, NUM_FAILED_MAPS: 1 });
  expect(result.logs).toEqual(Array(2).fill({ stdout: "hello\n", stderr: "oh\n" }));
});

test("a flood of logs is cut", async () => {
  const { logs, report } = await engine.run(
    mapping(`for (let n = 0; n < 5000; n++) console.log("x".repeat(1000))`),
  );
  expect(report.state).toBe("SUCCEEDED");
  expect(logs[0].stdout.length).toBeLessThan(270_000);
  expect(logs[0].stdout).toMatch(/\[Cut: /);
});

test("an endless loop times out, but slow progress does not", async () => {
  const conf = { "mapreduce.task.timeout": 1500 };
  const slow = mapping(`for (const until = Date.now() + 100; Date.now() < until; );`);
  const [stuck, moving] = await Promise.all([
    engine.run(mapping(`for (;;);`), { conf }),
    engine.run(slow, { conf, input: "a\n".repeat(22) }),
  ]);
  expect(stuck.report.diagnostic.message).toMatch(
    /timed out after 1\.5 s.*mapreduce\.task\.timeout/,
  );
  expect(moving.counters[TASK_GROUP].MAP_INPUT_RECORDS).toBe(22);
});

test.each([
  ["on the heap", `for (const kept = []; ; ) kept.push({ n: Math.random() });`],
  ["off the heap", `globalThis.kept = Buffer.alloc(300 * 2 ** 20, 1);`],
])("memory %s is held to its limit", async (_where, body) => {
  const { report } = await engine.run(mapping(body), { conf: { "mapreduce.map.memory.mb": 200 } });
  expect(report.diagnostic.message).toMatch(/limit of 200 MiB.*mapreduce\.map\.memory\.mb/);
});

test("a small job passes jobs that hold every core, and killing those ends their children", async () => {
  const kill = new AbortController();
  const children = [];
  const endless = job(
    `key: "null", value: "null", map(_line, ctx) {
      const { pid } = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
      for (;;) { ctx.status(String(pid)); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20); } }`,
    `import { spawn } from "node:child_process";`,
  );
  const onEvent = ({ status }) =>
    status && !children.includes(Number(status)) && children.push(Number(status));
  const large = engine.run(endless, {
    input: { a: "1", b: "2", c: "3" },
    signal: kill.signal,
    onEvent,
  });
  await vi.waitFor(() => expect(children).toHaveLength(2), 30_000);

  expect((await engine.run(mapping(`ctx.write(line, 1)`))).text).toBe("a\t1\n");
  kill.abort("Enough.");
  const result = await large;
  expect(result.report).toMatchObject({ state: "KILLED", diagnostic: { message: "Enough." } });
  expect([attemptsOf(result), result.parts]).toEqual([["KILLED", "KILLED"], undefined]);
  await vi.waitFor(() => expect(children.filter(isRunning)).toEqual([]), 10_000);
});

test("a changed prototype does not reach the next job", async () => {
  await engine.run(mapping(`String.prototype.trim = () => "changed"`));
  expect((await engine.run(mapping(`ctx.write(line.trim(), 1)`))).text).toBe("a\t1\n");
});
