import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import which from "which";
import { TASK_GROUP } from "../../../shared/counters.ts";
import { sequenceFileOf } from "../../formats/test-support.ts";
import { JobConf } from "../conf/job-conf.ts";
import { TestEngine } from "../test-support.ts";
import { splitCommand } from "./command.ts";
import { keyOrderOf } from "./key-fields.ts";

const engine = new TestEngine();
afterAll(() => engine.close());

const lacks = (program) => !which.sync(program, { nothrow: true });
const streaming = (stages, trial) => engine.run({ kind: "streaming", ...stages }, trial);
const COMPARATOR = {
  "mapreduce.job.output.key.comparator.class":
    "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator",
};

test("commands split at spaces and quotes", () => {
  expect(splitCommand(`awk  -F, '{print $1 "x"}' "a b"c`)).toEqual([
    "awk",
    "-F,",
    '{print $1 "x"}',
    "a b",
    "c",
  ]);
});

test("-n ranks decimals as their values", () => {
  const order = keyOrderOf(
    new JobConf(
      Object.entries({ ...COMPARATOR, "mapreduce.partition.keycomparator.options": "-n" }),
    ),
  );
  const decimal = fc
    .stringMatching(/^-?[019]{0,3}(\.[019]{0,3})?$/)
    .filter((text) => /\d/.test(text));
  fc.assert(
    fc.property(decimal, decimal, (first, second) => {
      expect(order.ranksOf(first)[0] < order.ranksOf(second)[0]).toBe(
        Number(first) < Number(second),
      );
    }),
    { numRuns: 2000 },
  );
});

describe.skipIf(lacks("sh"))("with shell scripts", () => {
  test("a line with no tab gains one, and part files have Hadoop's older names", async () => {
    const { parts } = await streaming(
      { mapper: "cat", reducer: "cat" },
      { input: "b\na\tx\ty\r\n" },
    );
    expect(Object.keys(parts)).toEqual(["part-00000"]);
    expect(String(parts["part-00000"])).toBe("a\tx\ty\nb\t\n");
  });

  test.for([
    ["SequenceFileInputFormat", "1.0E10\tA\xff\n"],
    ["SequenceFileAsTextInputFormat", "1.0E10\t41 ff\n"],
  ])("%s gives doubles and bytes as Java does", async ([format, expected]) => {
    const classes = { keyClass: "double", valueClass: "bytes" } as const;
    const input = { "in.seq": await sequenceFileOf([[1e10, Uint8Array.of(65, 255)]], classes) };
    const conf = { "mapreduce.job.inputformat.class": format };
    for (const stages of [{ mapper: "cat" }, { reducer: "cat" }]) {
      const { parts } = await streaming(stages, { input, conf });
      expect(parts["part-00000"].toString("latin1")).toBe(expected);
    }
  });

  test("what is not UTF-8 goes into a SequenceFile unchanged", async () => {
    const conf = { "mapreduce.job.outputformat.class": "SequenceFileOutputFormat" };
    const { parts } = await streaming({ mapper: "printf 'k\\t\\317\\363'" }, { conf });
    expect(parts["part-00000"].subarray(-5).toString("latin1")).toBe("\x01k\x02\xcf\xf3");
  });

  test("a script saved on Windows runs, with counters, status and its environment", async () => {
    const script = [
      "\uFEFF#!/bin/sh",
      'echo "reporter:counter:脚本,runs,2" >&2; echo "reporter:status:busy" >&2; echo note >&2',
      'echo "$GREETING $my_setting $(basename "$map_input_file") $mapreduce_task_ismap"',
      "",
    ].join("\r\n");
    const result = await streaming(
      { mapper: "./map.sh", env: { GREETING: "hello there" } },
      { files: { "map.sh": script }, conf: { "my.setting": "on", "mapred.reduce.tasks": 0 } },
    );
    expect(result.text).toBe("hello there on in.txt true\t\n");
    expect([
      result.counters["脚本"].runs,
      result.report.tasks[0].attempts[0].status,
      result.logs[0].stderr,
    ]).toEqual([2, "busy", "note\n"]);
  });

  test("key fields choose the partition and the order", async () => {
    const { parts } = await streaming(
      { mapper: "cat" },
      {
        input: "11.12.1.2\n11.14.2.3\n11.11.4.1\n11.12.10.1\n11.14.2.2\n",
        conf: {
          ...COMPARATOR,
          "mapreduce.job.reduces": 2,
          "stream.map.output.field.separator": ".",
          "stream.num.map.output.key.fields": 4,
          "map.output.key.field.separator": ".",
          "mapreduce.job.partitioner.class":
            "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner",
          "mapreduce.partition.keypartitioner.options": "-k1,2",
          "mapreduce.partition.keycomparator.options": "-k2,2 -k3,3nr -k4",
        },
      },
    );
    expect(Object.values(parts).map((part) => String(part).replaceAll("\t\n", " "))).toEqual([
      "11.11.4.1 ",
      "11.12.10.1 11.12.1.2 11.14.2.2 11.14.2.3 ",
    ]);
  });

  test("aggregate sums, with its combiner", async () => {
    const { text, counters } = await streaming(
      { mapper: `sed "s/.*/LongValueSum:&\t2/"`, reducer: "aggregate" },
      { input: "b\na\nb\n" },
    );
    expect([text, counters[TASK_GROUP].COMBINE_OUTPUT_RECORDS]).toEqual(["a\t2\nb\t4\n", 2]);
  });

  test("a reducer with no input prints nothing, and one may stop reading early", async () => {
    expect((await streaming({ mapper: "true", reducer: "wc -l" })).text).toBe("");
    expect(
      (
        await streaming(
          { mapper: "cat", reducer: "head -n 1" },
          { input: "word\n".repeat(200_000) },
        )
      ).text,
    ).toBe("word\t\n");
  });

  test("a command that does not exist is refused", async () => {
    await expect(streaming({ mapper: "mapper.py" })).rejects.toThrow(
      /mapper\.py is neither a side file.*-files/,
    );
  });
});

describe.skipIf(lacks("python3"))("with Python", () => {
  test("the example counts words, with a combiner", async () => {
    const { text, counters } = await engine.run(
      { kind: "example", name: "streaming" },
      { input: { a: "象 b 象\n", b: "b\n" } },
    );
    expect(text).toBe("b\t2\n象\t2\n");
    expect(counters[TASK_GROUP]).toMatchObject({
      MAP_OUTPUT_RECORDS: 4,
      MAP_OUTPUT_BYTES: 20,
      COMBINE_INPUT_RECORDS: 4,
      COMBINE_OUTPUT_RECORDS: 3,
      REDUCE_INPUT_RECORDS: 3,
    });
  });

  test("a failure gives the cause, the line of the script and the record", async () => {
    const { report } = await streaming(
      { mapper: "python3 map.py" },
      {
        files: { "map.py": "import sys\nfor line in sys.stdin:\n    print(int(line))\n" },
        input: `${"1\n".repeat(3000)}x\n${"2\n".repeat(5_000_000)}`,
      },
    );
    expect(report.diagnostic).toMatchObject({
      message: expect.stringMatching(
        /^ValueError: invalid literal.*\nThe mapper \(python3 map\.py\) exited with code 1\.$/,
      ),
      trace: expect.stringContaining('File "map.py", line 3'),
      source: { file: "map.py", line: 3 },
      record: { offset: 6000, text: "x" },
    });
    expect(report.tasks[0].attempts).toHaveLength(1);
  });
});
