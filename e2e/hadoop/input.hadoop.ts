import { beforeAll, describe, expect, test } from "vitest";
import { Howdah } from "../../apps/client/howdah.ts";
import { sequenceFileOf } from "../../server/formats/test-support.ts";
import type { JobRequest } from "../../shared/job-request.ts";
import type { TestServer } from "../support/howdah.ts";
import { readText, sourceJob, submit } from "../support/jobs.ts";
import { freshFolder, hdfs, startAttached, URI } from "./support.ts";

const top = freshFolder();
let server: TestServer;
let store: Howdah["fs"];
let runs = 0;

beforeAll(async () => {
  server = await startAttached();
  store = new Howdah(server).fs;
  return () => server.stop();
});

const settings = (conf: object) =>
  Object.entries(conf).map(([name, value]) => ({ name, value: String(value) }));

/** The output or the failure, on YARN and then on the embedded engine, for a file of the store. */
async function onBoth(input: string, program: JobRequest["program"], conf: object) {
  await hdfs.create(input, await store.open(input));
  const output = `${top}/out-${runs++}`;
  const request = { program, inputs: [input], output };
  const all = settings({ "mapreduce.map.maxattempts": 1, "mapreduce.job.reduces": 0, ...conf });
  return Promise.all(
    [hdfs, store].map(async (fs) => {
      const fileSystem = fs === hdfs ? URI : undefined;
      const job = await submit(server, { ...request, conf: all, fileSystem });
      const { diagnostic } = await job.wait();
      if (diagnostic) return diagnostic.message;
      const parts = (await fs.list(output)).filter(({ path }) => path.includes("/part-"));
      return (await Promise.all(parts.map(({ path }) => readText(fs, path)))).join("--\n");
    }),
  );
}

describe.runIf(process.env.HOWDAH_ALL_CASES)("YARN reads input as the embedded engine does", () => {
  test.concurrent.each([
    ["fail", expect.stringMatching(/record at offset 4 of \S+\/fail is not valid UTF-8/)],
    ["replace", "one\t\ncut\uFFFD\t\n"],
  ])("a script's bad UTF-8, with howdah.input.malformed=%s", async (malformed, expected) => {
    const input = `${top}/${malformed}`;
    await store.create(input, Buffer.from("one\ncut\xe8\xb1\n", "latin1"));
    const program = { kind: "streaming", mapper: "cat" } as const;
    const conf = { "howdah.input.malformed": malformed };
    expect(await onBoth(input, program, conf)).toEqual([expected, expected]);
  });

  test.concurrent.each([
    ["fail", expect.stringMatching(/record at offset 78 of \S+\/fail.seq .*not valid UTF-8/)],
    ["replace", "key\tcut\uFFFD\n"],
  ])("the same in a SequenceFile, with %s", async (malformed, expected) => {
    const input = `${top}/${malformed}.seq`;
    const bytes = await sequenceFileOf([["key", "cut!"]], { valueClass: "text" });
    await store.create(input, bytes.fill(0xe8, bytes.length - 1));
    const program = { kind: "streaming", mapper: "cat" } as const;
    const conf = {
      "howdah.input.malformed": malformed,
      "mapreduce.job.inputformat.class": "SequenceFileAsTextInputFormat",
    };
    expect(await onBoth(input, program, conf)).toEqual([expected, expected]);
  });

  test.concurrent.each(["NONE", "RECORD", "BLOCK"])(
    "offsets in a SequenceFile with compression %s, over syncs and splits",
    async (type) => {
      const folder = `${top}/${type}`;
      await store.create(`${folder}.txt`, Buffer.from("a\n"));
      const write = sourceJob(`output: "sequenceFile", reducers: 0, map(_line, ctx) {
        for (let n = 0; n < 30_000; n++) ctx.write("象".repeat(30) + Math.sin(n), n); }`);
      const conf = settings({
        "mapreduce.output.fileoutputformat.compress": type !== "NONE",
        "mapreduce.output.fileoutputformat.compress.type": type,
      });
      const made = { program: write, inputs: [`${folder}.txt`], output: folder, conf };
      await (await submit(server, made)).wait();
      const { path, length } = await store.status(`${folder}/part-m-00000`);
      const read = sourceJob(
        `input: "sequenceFile", map([key, n], ctx) { ctx.write(key.slice(29) + n, ctx.offset); }`,
      );
      const halves = { "mapreduce.input.fileinputformat.split.maxsize": Math.ceil(length / 2) };
      const [yarn, embedded] = await onBoth(path, read, halves);
      expect(embedded.split("\n")).toHaveLength(30_002);
      expect(yarn === embedded, yarn.slice(0, 300)).toBe(true);
    },
  );
});
