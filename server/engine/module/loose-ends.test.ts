import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import { job, TestEngine } from "../test-support.ts";

const engine = new TestEngine();
afterAll(() => engine.close());

const input = { first: "a\nb\n", second: "c\n", third: "d\n" };
const mapping = (body: string, more = "") =>
  job(`key: "text", value: "int", map(line, ctx) { ${body} }, ${more}`);
const lines = (text: string) => text.trim().split("\n").sort();
const ALL = ["a\t1", "b\t1", "c\t1", "d\t1"];

test.for([
  ["a timer", mapping(`setTimeout(() => ctx.write(line, 1), 30)`)],
  ["a map-only job's timer", mapping(`setTimeout(() => ctx.write(line, 1), 30)`, "reducers: 0")],
  [
    "a long chain of promises",
    mapping(`(async () => { for (let n = 0; n < 500; n++) await n; ctx.write(line, 1); })()`),
  ],
  [
    "reduce's timer",
    mapping(`ctx.write(line, 0)`, `reduce(key, _, ctx) { setTimeout(ctx.write, 30, key, 1); }`),
  ],
])("what %s writes later is kept", async ([, program]) => {
  expect(lines((await engine.run(program, { input })).text)).toEqual(ALL);
});

test("what follows a request is kept", async () => {
  const server = createServer((_request, response) => setTimeout(() => response.end("1"), 50));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const program = mapping(`fetch("${url}").then((r) => r.json()).then((n) => ctx.write(line, n))`);
  const { text } = await engine.run(program, { input }).finally(() => server.close());
  expect(lines(text)).toEqual(ALL);
});

test("callbacks that go on writing fail the job", async () => {
  const { report, parts } = await engine.run(mapping(`setInterval(() => ctx.write(line, 1), 50)`));
  expect(report.diagnostic.message).toMatch(/still open .* and writing\. .* cleanup hook/);
  expect(parts).toBeUndefined();
});

test("what stays open and writes nothing is only noted", async () => {
  const { text, logs } = await engine.run(mapping(`ctx.write(line, 1); setInterval(Date.now, 50)`));
  expect(text).toBe("a\t1\n");
  expect(logs.map(({ stderr }) => stderr).join("")).toContain("still open 2 s after");
});

test("what a setup hook keeps open is not waited for", async () => {
  const program = mapping(`ctx.write(line, 1)`, `setupMap() { setInterval(Date.now, 50); }`);
  const { text, logs } = await engine.run(program);
  expect([text, logs.map(({ stderr }) => stderr).join("")]).toEqual(["a\t1\n", ""]);
});
