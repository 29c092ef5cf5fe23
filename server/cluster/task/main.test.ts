import { spawnSync } from "node:child_process";
import {
  closeSync,
  copyFileSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { checkedConf } from "../../engine/plan/prepare-job.ts";
import { DataOutput } from "../../formats/sequence-file/data-output.ts";
import { packagePath } from "../../package-root.ts";
import { explainFailure } from "../history/piped-failure.ts";

// The bundle that goes to a cluster's nodes, run away from every installed package.

const cwd = mkdtempSync(path.join(tmpdir(), "howdah-node-"));
afterAll(() => rmSync(cwd, { recursive: true }));

function runTask(letter: "m" | "r", job: string, input: Buffer, conf = {}) {
  const settings = Object.entries<string>(conf).map(([name, value]) => ({ name, value }));
  const plan = {
    code: `const { sum } = require("howdah"); module.exports = { key: "text", value: "long", ${job} };`,
    conf: checkedConf(false, settings).conf.entries,
    records: "text",
    splits: [{ path: "/in", start: 0, length: 1 }],
  };
  copyFileSync(packagePath("dist/cluster/task.cjs"), path.join(cwd, "task.cjs"));
  writeFileSync(path.join(cwd, "plan.json"), JSON.stringify(plan));
  writeFileSync(path.join(cwd, "in"), input);
  const [from, to] = [openSync(path.join(cwd, "in"), "r"), openSync(path.join(cwd, "out"), "w")];
  const { status, stderr } = spawnSync(process.execPath, ["task.cjs", "plan.json"], {
    cwd,
    env: { ...process.env, mapreduce_task_attempt_id: `attempt_1_0001_${letter}_000000_0` },
    stdio: [from, "pipe", "pipe", to],
    encoding: "utf8",
  });
  [from, to].forEach(closeSync);
  return { status, stderr, output: readFileSync(path.join(cwd, "out")) };
}

/** A LongWritable and a Text for each line, as Hadoop pipes them. */
function piped(...lines: Buffer[]) {
  const data = new DataOutput();
  lines.forEach((line, index) => {
    data.int(8);
    data.long(index * 10);
    data.int(1 + line.length);
    data.vint(line.length);
    data.write(line);
  });
  return data.drain();
}

test("maps, combines and reduces, and reports its counters whatever the job prints", () => {
  const job = `combine: sum, reduce: sum, map(line, ctx) { process.stdout.write("."); ctx.write(line, 1); }`;
  const gbk = Buffer.from([0xcf, 0xf3]);
  const conf = { "howdah.input.encoding": "gb18030" };
  const map = runTask("m", job, piped(gbk, Buffer.from("a"), gbk), conf);
  expect(map.stderr).toContain("\nhowdah-reporter:counter:Howdah records,");
  const reduce = runTask("r", job, map.output, conf);
  expect([map.status, reduce.status]).toEqual([0, 0]);
  expect(reduce.output.toString()).toMatch(/part-r-00000.{4}a\t1\n象\t2\n.{4}part-r-00000\0{4}$/s);
});

test.each([
  ["bytes that do not decode", "map() {}", "The record at offset 0 of /in is not valid UTF-8"],
  [
    "a counter's name past 64 characters",
    `map() {}, setupMap(ctx) { ctx.counter("g".repeat(64), "c".repeat(65)).increment(); }`,
    `"${"c".repeat(65)}" is longer than the 64`,
  ],
  ["process.exit", "map() {}, setupMap() { process.exit(0); }", "called process.exit(0)"],
  ["a hook that never ends", "map() {}, setupMap: () => new Promise(() => {})", "never happens"],
])("fails for %s", (what, job, cause) => {
  const line = Buffer.of(what.startsWith("bytes") ? 0xff : 0x61);
  const { status, stderr } = runTask("m", job, piped(line));
  const hadoops = { message: `subprocess failed with code ${status}` };
  expect([status, explainFailure(hadoops, stderr).message]).toEqual([
    1,
    expect.stringContaining(cause),
  ]);
});
