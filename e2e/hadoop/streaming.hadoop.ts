import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { sequenceFileOf } from "../../server/formats/test-support.ts";
import { howdah, removeFolder, temporaryFolder } from "../support/howdah.ts";
import { install, run } from "./cluster/install.ts";
import { freshFolder, HADOOP, startAttached, URI } from "./support.ts";

const FILES = {
  "numbers.seq": await sequenceFileOf(
    [
      [1, Buffer.from("大象")],
      [1e-7, Uint8Array.of(65, 255)],
    ],
    { keyClass: "double", valueClass: "bytes" },
  ),
  "in/rows.txt":
    "b.2.x\t10\nno tab\na.10.y\t7\tmore\n\n大象.1.z\t3\r\na.9.y\t1\nb.-1.5\t4\nc.2\t\n",
  "words.py": `import sys
for line in sys.stdin:
    for word in line.replace(".", " ").split():
        print(sys.argv[1] + word + "\\t1")
        print("reporter:counter:Words,seen,1", file=sys.stderr)
`,
  "总和.py": `import itertools, sys
for word, rows in itertools.groupby((line.split("\\t") for line in sys.stdin), lambda row: row[0]):
    print(word + "\\t" + str(sum(int(row[1]) for row in rows)))
`,
};
const LIB = "org.apache.hadoop.mapred.lib";
const DOTS = ["stream.map.output.field.separator=.", "mapreduce.map.output.key.field.separator=."];
const scripts = (...rest: string[]) => ["-mapper", "cat", "-reducer", "cat", ...rest];

// No case depends on the order of equal keys' values.
const CASES: Record<string, { conf?: string[]; input?: string; args: string[] }> = {
  "lines with no tab": { args: scripts() },
  "several key fields": {
    conf: [...DOTS, "stream.num.map.output.key.fields=2", "mapreduce.job.reduces=3"],
    args: scripts(),
  },
  "custom separators": {
    conf: [
      "stream.reduce.input.field.separator=|",
      "stream.reduce.output.field.separator=.",
      "mapreduce.output.textoutputformat.separator=;",
    ],
    args: scripts(),
  },
  "partitioning and sorting by key fields": {
    conf: [
      ...DOTS,
      "stream.num.map.output.key.fields=2",
      "mapreduce.job.reduces=2",
      "mapreduce.partition.keypartitioner.options=-k1,1",
      `mapreduce.job.output.key.comparator.class=${LIB}.KeyFieldBasedComparator`,
      "mapreduce.partition.keycomparator.options=-k2,2nr -k1,1",
    ],
    // Hadoop has no order for two keys that both lack a field, so the blank line is left out.
    args: [
      "-mapper",
      "grep .",
      "-reducer",
      "cat",
      "-partitioner",
      `${LIB}.KeyFieldBasedPartitioner`,
    ],
  },
  "a combiner and counters": {
    args: [
      "-mapper",
      "python3 words.py w",
      "-combiner",
      "python3 总和.py",
      "-reducer",
      "python3 总和.py",
    ],
  },
  aggregate: { args: ["-mapper", "python3 words.py LongValueSum:", "-reducer", "aggregate"] },
  "the identity mapper": {
    conf: [
      "mapreduce.map.output.key.class=org.apache.hadoop.io.LongWritable",
      "mapreduce.map.output.value.class=org.apache.hadoop.io.Text",
    ],
    args: ["-mapper", `${LIB}.IdentityMapper`, "-reducer", "cat"],
  },
  "N lines to each map": {
    conf: ["mapreduce.input.lineinputformat.linespermap=5"],
    args: ["-inputformat", `${LIB}.NLineInputFormat`, "-mapper", "cat", "-reducer", "NONE"],
  },
  "key and value input": { args: scripts("-inputformat", "KeyValueTextInputFormat") },
  "a SequenceFile": {
    input: "numbers.seq",
    args: scripts("-inputformat", "SequenceFileInputFormat"),
  },
  "a SequenceFile as text": {
    input: "numbers.seq",
    args: scripts("-inputformat", "SequenceFileAsTextInputFormat"),
  },
};
const ON_YARN = process.env.HOWDAH_ALL_CASES ? Object.keys(CASES) : ["a combiner and counters"];
const COUNTERS = [
  "Map input records",
  "Map output records",
  "Map output bytes",
  "Combine input records",
  "Combine output records",
  "Reduce input groups",
  "Reduce input records",
  "Reduce output records",
  "seen",
];

const [cwd, top] = [temporaryFolder(), URI + freshFolder()];
let server;
beforeAll(async () => {
  mkdirSync(path.join(cwd, "in"));
  for (const [name, content] of Object.entries(FILES)) writeFileSync(path.join(cwd, name), content);
  server = await startAttached();
  await server.howdah(["dfs", "-mkdir", "-p", top]);
  await server.howdah(["dfs", "-put", "in", "numbers.seq", top], { cwd });
  return () => server.stop().then(() => removeFolder(cwd));
});

function argumentsOf(name: string, folder: string, output: string): string[] {
  const { conf = [], input = "in", args } = CASES[name];
  const generic = [...conf.flatMap((each) => ["-D", each]), "-files", "words.py,总和.py"];
  return [...generic, "-input", `${folder}/${input}`, "-output", output, ...args];
}

/** Howdah prints its counters as Hadoop does. The job's come last. */
function resultOf(output: string, log: string) {
  const folder = path.join(cwd, output);
  const parts = readdirSync(folder).filter((name) => !name.startsWith("."));
  const counter = (label: string) =>
    [...log.matchAll(new RegExp(`\t${label}=(\\d+)`, "g"))].at(-1)?.[1];
  return {
    files: Object.fromEntries(
      parts.map((name) => [name, readFileSync(path.join(folder, name), "latin1")]),
    ),
    counters: Object.fromEntries(COUNTERS.map((label) => [label, counter(label)])),
  };
}

async function locally(name: string, output: string) {
  const { stderr } = await howdah(["streaming", ...argumentsOf(name, ".", output), "--local"], {
    cwd,
  });
  return resultOf(output, stderr);
}

describe("the embedded engine gives what Hadoop Streaming gives", () => {
  test.concurrent.each(Object.keys(CASES))("for %s", async (name) => {
    const output = `hadoop ${name}`.replaceAll(" ", "-");
    const local = ["-fs", "file:///", "-D", "mapreduce.framework.name=local"];
    // Hadoop's local runner works in this folder, where the scripts are already.
    const args = argumentsOf(name, ".", output).filter((arg) => !/^-files$|^words\.py,/.test(arg));
    const { streamingJar } = await install();
    const { stderr } = await run(HADOOP, ["jar", streamingJar, ...local, ...args], { cwd });
    expect(await locally(name, `local-${output}`)).toEqual(resultOf(output, stderr));
  });
});

describe("YARN gives what the embedded engine gives", () => {
  test.concurrent.each(ON_YARN)("for %s", async (name) => {
    const output = `yarn ${name}`.replaceAll(" ", "-");
    const args = argumentsOf(name, top, `${top}/${output}`);
    const { code, stderr } = await server.howdah(["streaming", ...args], { cwd });
    expect(code, stderr).toBe(0);
    await server.howdah(["dfs", "-get", `${top}/${output}`, output], { cwd });
    expect(resultOf(output, stderr)).toEqual(await locally(name, `local-${output}`));
  });
});
