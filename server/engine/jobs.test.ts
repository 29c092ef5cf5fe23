import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { TASK_GROUP } from "../../shared/counters.ts";
import { bufferSource } from "../formats/chunks.ts";
import { readAsText } from "../formats/read-as-text.ts";
import { job, TestEngine } from "./test-support.ts";

const engine = new TestEngine();
afterAll(() => engine.close());

const WORD_COUNT = { kind: "example", name: "wordcount" };
const LINES = job(
  `key: "text", value: "null", reducers: 0, map(line, ctx) { ctx.write(line, null); }`,
);

test("output is independent of split size, sort buffer, codec, merge width and cores", async () => {
  const engines = [new TestEngine(1), engine, new TestEngine(3)];
  const program = job(`key: ["text", "int"], value: "text", groupBy: 1, reducers: 3,
    map(line, ctx) { for (const word of line.split(" ")) ctx.write([word, word.length % 3], line); },
    combine(key, lines, ctx) { for (const line of lines) ctx.write(key, line); },
    reduce([word], lines, ctx) { let n = 0, size = 0; for (const line of lines) { n++; size += line.length; } ctx.write(word, [n, size]); }`);
  const words = fc.sample(
    fc.string({ unit: fc.constantFrom("a", "b", "象", "é"), maxLength: 6 }),
    120_000,
  );
  const input = words.map((word, index) => word + (index % 9 === 8 ? "\n" : " ")).join("");
  const plain = await engine.run(program, { input });
  expect(plain.counters[TASK_GROUP].REDUCE_OUTPUT_RECORDS).toBe(new Set([...words, ""]).size);

  const settings = fc.record({
    "mapreduce.input.fileinputformat.split.maxsize": fc.integer({ min: 60_000, max: 900_000 }),
    "mapreduce.task.io.sort.mb": fc.constantFrom(1, 1, 2, 100),
    "mapreduce.task.io.sort.factor": fc.integer({ min: 2, max: 5 }),
    "mapreduce.map.output.compress": fc.boolean(),
    "mapreduce.map.output.compress.codec": fc.constantFrom(
      "deflate",
      "gzip",
      "snappy",
      "lz4",
      "zstd",
    ),
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(2), settings, async (cores, conf) => {
      expect((await engines[cores].run(program, { input, conf })).text).toBe(plain.text);
    }),
    { numRuns: 8, endOnFailure: true },
  );
  await Promise.all([engines[0].close(), engines[2].close()]);
});

test("a small sort buffer spills, and the combiner runs on each spill", async () => {
  const input = Array.from({ length: 100_000 }, (_, index) => `w${index % 50_000}\n`).join("");
  const { counters, text } = await engine.run(WORD_COUNT, { input, conf: { "io.sort.mb": 1 } });
  expect(text.split("\n").filter((line) => line.endsWith("\t2"))).toHaveLength(50_000);
  expect(counters[TASK_GROUP]).toMatchObject({
    COMBINE_INPUT_RECORDS: 100_000,
    COMBINE_OUTPUT_RECORDS: 100_000,
    SPILLED_RECORDS: 100_000,
  });
  expect(counters[TASK_GROUP].REDUCE_SHUFFLE_BYTES).toBe(
    counters[TASK_GROUP].MAP_OUTPUT_MATERIALIZED_BYTES,
  );
});

describe("the job API", () => {
  test.each([
    ["sum", "long", "9007199254740991\n9007199254740991\n1", "18014398509481983"],
    ["sum", "double", "1\n2", "3.0"],
    ["min", "int", "3\n-7\n5", "-7"],
    ["max", "double", "0.5\n1e7", "1.0E7"],
  ])("stock %s of %s", async (stock, type, input, result) => {
    const program = job(
      `key: "null", value: "${type}", map(line, ctx) { ctx.write(null, Number(line)); }, combine: ${stock}, reduce: ${stock}`,
    );
    expect((await engine.run(program, { input })).text).toBe(`${result}\n`);
  });

  test("named outputs come from maps and reducers", async () => {
    const { parts, counters } = await engine.run(
      job(`key: "text", value: "int",
        map(line, ctx) { if (line === "?") ctx.writeTo("rejects", ctx.offset, line); else ctx.write(line, 1); },
        reduce(key, _values, ctx) { ctx.writeTo(key, key, { seen: true }); }`),
      { input: "a\n?\n北京\n" },
    );
    expect(
      Object.fromEntries(Object.entries(parts).map(([name, bytes]) => [name, String(bytes)])),
    ).toEqual({
      "a-r-00000": 'a\t{"seen":true}\n',
      "北京-r-00000": '北京\t{"seen":true}\n',
      "part-r-00000": "",
      "rejects-m-00000": "2\t?\n",
    });
    expect(counters[TASK_GROUP].REDUCE_OUTPUT_RECORDS).toBe(0);
  });

  test("a side file saved on Windows reads as a clean one", async () => {
    const program = job(
      `key: "text", value: "null", reducers: 0, map(_line, { write, readFile }) { write(readFile("t.csv"), null); }`,
    );
    const files = { "t.csv": Buffer.from("\uFEFF店,1\r\n", "utf16le") };
    expect((await engine.run(program, { files })).text).toBe("店,1\n\n");
  });

  test("1,500 counters of any name are kept", async () => {
    const { counters } = await engine.run(
      job(
        `key: "null", value: "null", map(_line, ctx) { for (let n = 0; n < 1500; n++) ctx.counter("g", "c" + n).increment(n); ctx.counter("constructor", "__proto__").increment(); }`,
      ),
    );
    expect(Object.keys(counters.g)).toHaveLength(1500);
    expect(Object.entries(counters.constructor)).toEqual([["__proto__", 1]]);
  });

  test("a setup hook may await", async () => {
    const program = job(
      `key: "text", value: "null", async setupMap(ctx) { ctx.write(await Promise.resolve("ready"), null); }, map() {}`,
    );
    expect((await engine.run(program)).text).toBe("ready\n");
  });
});

describe("input", () => {
  test("keyValue cuts at the first separator", async () => {
    const program = job(
      `input: "keyValue", key: "text", value: "text", map([key, value], ctx) { ctx.write(value, key); }`,
    );
    const conf = { "key.value.separator.in.input.line": "," };
    expect((await engine.run(program, { input: "a,b,c\nalone\n", conf })).text).toBe(
      "\talone\nb,c\ta\n",
    );
  });

  test("N lines make a split", async () => {
    const conf = { "mapreduce.input.lineinputformat.linespermap": 2 };
    const { parts } = await engine.run(LINES, { input: "1\n2\n3\n4\n5\n", conf });
    expect(Object.values(parts).map(String).sort()).toEqual(["1\n2\n", "3\n4\n", "5\n"]);
  });

  test("small files are combined into one split, and each keeps its name", async () => {
    const program = job(
      `key: "text", value: "null", map(_line, ctx) { ctx.write(ctx.inputFile.split("/").at(-1), null); }`,
    );
    const conf = {
      "mapreduce.job.inputformat.class":
        "org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat",
    };
    const { report, text } = await engine.run(program, { input: { a: "1", b: "2", c: "3" }, conf });
    expect([report.maps, text]).toEqual([1, "a\nb\nc\n"]);
  });

  test("a folder inside the input needs recursion", async () => {
    const input = { a: "1\n", "deep/b": "2\n", "_logs/c": "3\n" };
    await expect(engine.run(LINES, { input })).rejects.toThrow(
      /Not a file: .*deep.*input\.dir\.recursive/,
    );
    expect(
      (await engine.run(LINES, { input, conf: { "mapred.input.dir.recursive": "True" } })).text,
    ).toBe("1\n2\n");
  });

  test("an empty folder gives empty output", async () => {
    const { report, parts } = await engine.run(WORD_COUNT, { input: {} });
    expect([report.state, report.maps, Object.keys(parts)]).toEqual([
      "SUCCEEDED",
      0,
      ["part-r-00000"],
    ]);
  });

  test("UTF-16 from Notepad just works, and GBK works with the setting that its failure names", async () => {
    const conf = { "mapred.max.split.size": 4 };
    const notepad = { "笔记.txt": Buffer.from("\uFEFF大象 过河\r\n大象\r\n", "utf16le") };
    expect((await engine.run(WORD_COUNT, { input: notepad, conf })).text).toBe(
      "大象\t2\n过河\t1\n",
    );

    const input = { "gbk.txt": Buffer.from("b4f3cff320b9fdbad30a", "hex") };
    const { message } = (await engine.run(WORD_COUNT, { input })).report.diagnostic;
    expect(message).toMatch(/gbk\.txt.*howdah\.input\.encoding=gb18030/);
    const named = { "howdah.input.encoding": "gb18030" };
    expect((await engine.run(WORD_COUNT, { input, conf: named })).text).toBe("大象\t1\n过河\t1\n");
  });

  test.each(["gzip", "bzip2", "snappy", "lz4", "zstd", "deflate"])(
    "%s output reads back, but not when cut short",
    async (codec) => {
      const input = "some words\n".repeat(500);
      const conf = { "mapred.output.compress": true, "mapred.output.compression.codec": codec };
      const [[name, bytes]] = Object.entries((await engine.run(LINES, { input, conf })).parts);
      expect((await engine.run(LINES, { input: { [name]: bytes } })).text).toBe(input);
      const cut = await engine.run(LINES, { input: { [name]: bytes.subarray(0, -7) } });
      expect([cut.report.state, cut.parts]).toEqual(["FAILED", undefined]);
      expect(cut.report.diagnostic.message).toContain(name);
    },
  );
});

test.each(["NONE", "RECORD", "BLOCK"])(
  "a %s SequenceFile carries typed records to the next job",
  async (type) => {
    const first = await engine.run(
      job(
        `key: "text", value: "long", output: "sequenceFile", map(line, ctx) { ctx.write(line, 2n ** 60n); }, reduce: sum`,
      ),
      {
        input: "a\nb\na\n",
        conf: { "mapred.output.compress": true, "mapred.output.compression.type": type },
      },
    );
    const bytes = first.parts["part-r-00000"];
    expect(String(await buffer(readAsText(bufferSource(bytes), "part")))).toBe(
      `a\t${2n ** 61n}\nb\t${2n ** 60n}\n`,
    );
    const second = await engine.run(
      job(
        `input: "sequenceFile", key: "long", value: "text", map([word, count], ctx) { ctx.write(count, word); }`,
      ),
      { input: first.parts },
    );
    expect(second.text).toBe(`${2n ** 60n}\tb\n${2n ** 61n}\ta\n`);
  },
);

test("bad UTF-8 in a SequenceFile fails the job, unless it is to be replaced", async () => {
  const writer = job(
    `key: "text", value: "int", output: "sequenceFile", map(line, ctx) { ctx.write(line, 1); }`,
  );
  const { parts } = await engine.run(writer, { input: "cafe\n" });
  const bytes = parts["part-r-00000"];
  bytes[bytes.indexOf("cafe") + 3] = 0xe9;
  const reader = job(
    `input: "sequenceFile", key: "text", value: "int", map([word, count], ctx) { ctx.write(word, count); }`,
  );
  const strict = await engine.run(reader, { input: parts });
  expect(strict.report.diagnostic.message).toContain("not valid UTF-8");
  const conf = { "howdah.input.malformed": "replace" };
  expect((await engine.run(reader, { input: parts, conf })).text).toBe("caf\uFFFD\t1\n");
});
