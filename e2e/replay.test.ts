import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "../apps/client/index.ts";
import { job } from "../server/engine/test-support.ts";
import { TestServer } from "./support/howdah.ts";

let server;
let howdah;
beforeAll(async () => {
  server = await TestServer.start();
  howdah = await connect({ url: server.url, token: server.token });
  await howdah.fs.create("/marks/a.csv", Buffer.from("ann,1\nbob,5\nann,2\nann,6\n"));
  await howdah.fs.create("/marks/b.csv", Buffer.from("ann,11\n"));
});
afterAll(() => server.stop());

const post = async (path, body) =>
  (await server.fetch(path, { method: "POST", body: JSON.stringify(body) })).json();
const ran = async (request) => howdah.job((await post("/api/jobs", request)).id).wait();
const texts = ({ items }) => items.map(({ text }) => text);
const inputs = ["/marks"];

const MEAN = `function mean(key, values, ctx) { let total = 0, count = 0; for (const value of values) { total += value; count++; } ctx.write(key, total / count); }`;
const marks = (fields) =>
  job(
    `key: "text", value: "double", map(line, ctx) { const [name, mark] = line.split(","); ctx.write(name, Number(mark)); }, ${fields}`,
    MEAN,
  );

describe("try", () => {
  test("shows each stage, and stores nothing", async () => {
    const trial = await post("/api/jobs/try", {
      program: marks("combine: sum, reduce: sum, reducers: 2"),
      inputs,
    });
    expect(trial.maps[0].records.items[1]).toEqual({
      file: "/marks/a.csv",
      offset: 6,
      text: "bob,5",
      writes: { items: [["bob", "5.0"]], total: 1 },
    });
    expect(trial.maps[0].handedOn.items.find(({ key }) => key === "ann").values.items).toEqual([
      "9.0",
    ]);
    expect(trial.groups.items.find(({ key }) => key === "ann").values.items).toEqual([
      "9.0",
      "11.0",
    ]);
    expect(trial.lines.items).toContainEqual({
      file: "part-r-00000",
      text: "ann\t20.0",
      group: "ann",
    });
    expect(await howdah.jobs()).toEqual([]);
  });

  test("starts at a chosen record, and keeps the stages before a failure", async () => {
    const program = job(
      `key: "text", value: "int", map(line, ctx) { console.log(line); ctx.write(line, line === "ann,6" ? 0.5 : 1); }`,
    );
    const trial = await post("/api/jobs/try", {
      program,
      inputs,
      from: { file: "/marks/a.csv", offset: 12 },
    });
    expect([texts(trial.maps[0].records), trial.log]).toEqual([
      ["ann,2", "ann,6"],
      "ann,2\nann,6\n",
    ]);
    expect(trial.failure.record).toEqual({ file: "/marks/a.csv", offset: 18, text: "ann,6" });
  });

  test("stops an endless loop", async () => {
    const { failure } = await post("/api/jobs/try", {
      program: job(`key: "null", value: "null", map() { for (;;); }`),
      inputs,
    });
    expect(failure.message).toMatch(/stopped after 5 s/);
  });
});

describe("the cluster check", () => {
  const flagged = async (request) => {
    const { failure, results } = await post("/api/jobs/check", request);
    expect(failure).toBeUndefined();
    expect(results.length).toBeGreaterThan(0);
    return results.filter(({ differences, failure }) => differences.total > 0 || failure);
  };

  test("catches a mean as its own combiner, even in one file", async () => {
    const results = await flagged({
      program: marks("combine: mean, reduce: mean"),
      inputs: ["/marks/a.csv"],
    });
    expect(results.find(({ variation }) => variation === "combineTwice").differences.items).toEqual(
      [{ key: "ann", expected: ["ann\t3"], actual: ["ann\t3.75"] }],
    );
    expect(await flagged({ program: marks("reduce: mean"), inputs })).toEqual([]);
  });

  test("catches a reducer that counts on the order of values", async () => {
    const results = await flagged({
      program: marks("reduce(key, [first], ctx) { ctx.write(key, first); }"),
      inputs,
    });
    expect(results.map(({ variation }) => variation)).toEqual(["otherOrder"]);
  });

  test("allows for rounding", async () => {
    await howdah.fs.create("/tenths", Buffer.from("a,0.1\na,0.2\na,0.3\n"));
    expect(
      await flagged({ program: marks("combine: sum, reduce: sum"), inputs: ["/tenths"] }),
    ).toEqual([]);
  });

  test("flags no example", async () => {
    const examples = (await (await server.fetch("/api/examples")).json()).filter(
      ({ name }) => name !== "streaming",
    );
    for (const { name } of examples)
      expect(await flagged(await post(`/api/examples/${name}/sample`)), name).toEqual([]);
  });
});

describe("following a row", () => {
  test("gives the key's lines, what each map handed on, and what reduce received", async () => {
    const program = marks(
      `combine: mean, reduce(key, values, ctx) { mean(key.toUpperCase(), values, ctx); }, reducers: 2`,
    );
    const { id } = await ran({ program, inputs, output: "/means" });
    const trail = await post(`/api/jobs/${id}/follow`, { text: "ANN\t7" });
    expect(trail).toMatchObject({
      key: "ann",
      inputHasChanged: false,
      bytesReplayed: 31,
      bytesTotal: 31,
    });
    expect(
      trail.maps.map(({ records, handedOn }) => [texts(records), handedOn.items[0].values.items]),
    ).toEqual([
      [["ann,1", "ann,2", "ann,6"], ["3.0"]],
      [["ann,11"], ["11.0"]],
    ]);
    expect(trail.groups.items).toEqual([
      { partition: 0, key: "ann", values: { items: ["3.0", "11.0"], total: 2 } },
    ]);
    expect((await post(`/api/jobs/${id}/follow`, { text: "nobody\t1" })).key).toBeUndefined();

    await howdah.fs.create("/marks/b.csv", Buffer.from("ann,12\n"), { overwrite: true });
    expect(await post(`/api/jobs/${id}/follow`, { text: "ANN\t7" })).toMatchObject({
      key: "ann",
      inputHasChanged: true,
    });
  });

  test("finds a typed key in the last of many reducers", async () => {
    const program = job(`key: "int", value: "null", reducers: 50,
      map(_line, ctx) { for (let key = 0; key < 50; key++) ctx.write(key, null); }`);
    const { id } = await ran({ program, inputs, output: "/fifty" });
    const trail = await post(`/api/jobs/${id}/follow`, { text: "49" });
    expect(trail.groups.items).toMatchObject([{ partition: 49, key: "49" }]);
  });

  test("of a map-only job gives the line that wrote it", async () => {
    const { id } = await ran({ program: marks("reducers: 0"), inputs, output: "/plain" });
    const trail = await post(`/api/jobs/${id}/follow`, { text: "bob\t5.0", file: "part-m-00000" });
    expect(trail.maps.map(({ records }) => texts(records))).toEqual([["bob,5"]]);
  });
});

describe("an earlier run as a starting point", () => {
  test.for(["rows.txt", "rows.txt.gz"])(
    "starts a try at the record that broke it, in %s",
    async (name) => {
      const rows = Buffer.from(`${"fine\n".repeat(3000)}broken\nlast\n`);
      await howdah.fs.create(`/${name}`, name.endsWith(".gz") ? gzipSync(rows) : rows);
      const program = job(
        `key: "text", value: "null", map(line) { if (line === "broken") null.x; }`,
      );
      const conf = [{ name: "mapreduce.input.fileinputformat.split.maxsize", value: "6000" }];
      const { id } = await ran({ program, inputs: [`/${name}`], output: "/never", conf });

      const run = await (await server.fetch(`/api/jobs/${id}/code`)).json();
      expect(run).toMatchObject({
        code: { sources: [{ text: program.code }] },
        output: "/never",
        settings: conf,
      });
      expect(run.failure.start.splitStart).toBe(name.endsWith(".gz") ? 0 : 12_000);
      const trial = await post("/api/jobs/try", {
        program: marks(""),
        inputs: run.inputs,
        from: run.failure.start,
      });
      expect(texts(trial.maps[0].records)).toEqual(["broken", "last"]);
    },
  );
});

describe("before launch", () => {
  test("every refusal is found without running the job's code", async () => {
    const answer = await post("/api/jobs/preflight", {
      program: job(`key: "text", value: "null", map() {}`, "for (;;);"),
      inputs: ["/nowhere"],
      output: "/marks",
      conf: [{ name: "mapreduce.job.reducers", value: "2" }],
    });
    expect(answer.refusals.map(({ about }) => about)).toEqual(["inputs", "output"]);
    expect(answer.existingOutput.freshPath).toBe("/marks-2");
    expect(answer.notes[0].note).toContain("mapreduce.job.reduces");
    const fine = await post("/api/jobs/preflight", { program: marks(""), inputs, output: "/new" });
    expect(fine).toEqual({ input: { files: 2, bytes: 31, splits: 2 }, refusals: [], notes: [] });
  });

  test("a replaced output goes to the trash only on success, and never if it holds an input", async () => {
    await howdah.fs.create("/old/keep.txt", Buffer.from("old"));
    const request = { inputs, output: "/old", replace: true };
    const names = async (folder) =>
      (await howdah.fs.list(folder)).map(({ path }) => path.split("/").at(-1)).sort();

    expect((await ran({ ...request, program: marks("reduce() { null.x; }") })).state).toBe(
      "FAILED",
    );
    expect(await names("/old")).toEqual(["keep.txt"]);
    const refusal = await post("/api/jobs", { ...request, program: marks(""), inputs: ["/ol*"] });
    expect(refusal.RemoteException.message).toMatch(/holds the input \/old\/keep\.txt/);

    expect((await ran({ ...request, program: marks("") })).state).toBe("SUCCEEDED");
    expect(await names("/old")).toEqual(["_SUCCESS", "part-r-00000"]);
    expect(await names(`${await howdah.fs.trashRoot("/")}/Current/old`)).toEqual(["keep.txt"]);
  });
});
