import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { INPUT_FORMAT_GROUP, JOB_GROUP, sumCounters, TASK_GROUP } from "../counters.ts";
import { foldEvents } from "../report/fold.ts";
import { JobScript } from "../report/test-support.ts";
import { findInsights, settingsInCode } from "./index.ts";

const MIB = 2 ** 20;
const MAP = {
  bytes: 128 * MIB,
  MAP_INPUT_RECORDS: 1e6,
  MAP_OUTPUT_RECORDS: 1e6,
  SPILLED_RECORDS: 1e6,
};
const REDUCE = { REDUCE_INPUT_RECORDS: 1e6, REDUCE_INPUT_GROUPS: 5e5, REDUCE_OUTPUT_RECORDS: 5e5 };
const times = (count: number, task: object) => Array.from({ length: count }, () => task);

/** A job from Hadoop, healthy unless changed. A task's upper-case fields are its counters. */
function insightsOf({ maps = times(4, {}), reduces = times(4, {}), conf = {}, end = {} } = {}) {
  const script = new JobScript();
  const events = script.start(maps.length, reduces.length, { importedFrom: "jhist" });
  const run = (name: string, { millis = 20_000, bytes, outcome, ...counts }) => {
    const begin = script.begin(name);
    const counters = { [TASK_GROUP]: counts, [INPUT_FORMAT_GROUP]: { BYTES_READ: bytes ?? 0 } };
    events.push(begin, script.end(name, { time: begin.time + millis, counters, ...outcome }));
    return { [JOB_GROUP]: { [name[0] === "m" ? "MILLIS_MAPS" : "MILLIS_REDUCES"]: millis } };
  };
  const jobCounters = sumCounters([
    ...maps.map((task, index) => run(`m${index}`, { ...MAP, ...task })),
    ...reduces.map((task, index) => run(`r${index}`, { ...REDUCE, ...task })),
  ]);
  events.push(script.finish({ jobCounters, ...end }));
  const configuration = Object.entries(conf).map(([name, value]) => ({
    name,
    value: String(value),
    source: "-D",
  }));
  return findInsights(foldEvents(undefined, events), { configuration, sources: [] });
}

const reducersOf = (...records: number[]) =>
  records.map((count) => ({
    REDUCE_INPUT_RECORDS: count,
    REDUCE_INPUT_GROUPS: Math.min(count, 5e5),
  }));
const oneMap = (change: object) => [change, ...times(3, {})];
const combining = (out: number) => ({
  maps: times(4, { COMBINE_INPUT_RECORDS: 1e6, COMBINE_OUTPUT_RECORDS: out, SPILLED_RECORDS: out }),
  reduces: reducersOf(out, out, out, out),
});
const fewKeys = (written: number) => ({
  reduces: times(4, { REDUCE_INPUT_GROUPS: 50, REDUCE_OUTPUT_RECORDS: written }),
});
const mapOnly = (count: number, task: object) => ({ maps: times(count, task), reduces: [] });
const failed = (message: string, conf = {}) => ({
  maps: oneMap({ outcome: { state: "FAILED", diagnostic: { message } } }),
  end: { state: "FAILED" },
  conf,
});
const usage = (physical: string, virtual: string) =>
  `Current usage: ${physical} of 1 GB physical memory used; ${virtual} of 2.1 GB virtual memory used. Killing container.`;

test("a healthy job has none", () => expect(insightsOf()).toEqual([]));

describe.each([
  [
    "skew",
    { reduces: reducersOf(25e5, 5e5, 5e5, 5e5) },
    { reduces: reducersOf(16e5, 8e5, 8e5, 8e5) },
  ],
  [
    "straggler",
    { maps: oneMap({ millis: 90_000 }) },
    { maps: oneMap({ millis: 90_000, MAP_INPUT_RECORDS: 4e6 }) },
  ],
  [
    "repeatedSpills",
    { maps: oneMap({ SPILLED_RECORDS: 2e6 }) },
    { maps: oneMap({ outcome: { spills: 2 } }) },
  ],
  ["missingCombiner", fewKeys(50), fewKeys(1e6)],
  ["uselessCombiner", combining(99e4), combining(3e5)],
  [
    "tinyTasks",
    mapOnly(200, { bytes: 900, millis: 3000 }),
    mapOnly(200, { bytes: 900, millis: 60_000 }),
  ],
  [
    "unsplittableInput",
    { maps: oneMap({ bytes: 3000 * MIB }) },
    { maps: times(4, { bytes: 3000 * MIB }) },
  ],
  ["garbageCollection", mapOnly(4, { GC_TIME_MILLIS: 9000 }), mapOnly(4, { GC_TIME_MILLIS: 2000 })],
  [
    "emptyReducers",
    { reduces: reducersOf(2e6, 2e6, 0, 0, 0) },
    { reduces: reducersOf(2e6, 2e6, 0) },
  ],
  ["memoryKill", failed("Error: Java heap space"), failed("Error: java.lang.NullPointerException")],
  [
    "counterMismatch",
    { reduces: reducersOf(1e6, 1e6, 1e6, 999_990) },
    { reduces: reducersOf(1e6), end: { state: "KILLED" } },
  ],
])("%s", (kind, ill, well) => {
  test("fires", () => expect(insightsOf(ill).map((insight) => insight.kind)).toEqual([kind]));
  test("keeps quiet on a job that only looks like it", () => expect(insightsOf(well)).toEqual([]));
});

test("skew blames the partitioner where the keys are of the usual size", () => {
  const reduces = [25e5, 5e5, 5e5, 5e5].map((count) => ({
    REDUCE_INPUT_RECORDS: count,
    REDUCE_INPUT_GROUPS: count,
  }));
  expect(insightsOf({ reduces })[0].fix).toContain("partitioned");
});

test("a reducer that waited for maps is no straggler", () => {
  const outcome = { phaseEnds: { SHUFFLE: Date.now() + 80_000 } };
  expect(insightsOf({ reduces: [{ millis: 90_000, outcome }, {}, {}, {}] })).toEqual([]);
});

test.each(["virtual memory limits", "the 'VIRTUAL' memory limit"])("YARN's beyond %s", (words) => {
  const message = `Container [pid=7,containerID=container_1] is running beyond ${words}. ${usage("310.5 MB", "2.6 GB")}`;
  const [insight] = insightsOf(failed(message));
  expect(insight.evidence).toContain("2.6 GB (limit 2.1 GB) of virtual memory, but only 310.5 MB");
  expect(insight.fix).toContain("yarn.nodemanager.vmem-check-enabled");
  expect(insight.settings).toEqual({ "mapreduce.map.memory.mb": 1536 });
});

test("a killed application master is given its own setting", () => {
  const message = `Application failed 2 times due to AM Container for appattempt_1 exited. Container is running 9B beyond the 'PHYSICAL' memory limit. ${usage("1.1 GB", "2.0 GB")}`;
  const [insight] = insightsOf({
    maps: [],
    reduces: [],
    end: { state: "FAILED", diagnostic: { message } },
  });
  expect(insight.settings).toEqual({ "yarn.app.mapreduce.am.resource.mb": 2048 });
});

test("a Java heap of a fixed size grows with its container", () => {
  const conf = { "mapreduce.map.memory.mb": -1, "mapred.child.java.opts": "-server -Xmx200m" };
  expect(insightsOf(failed("Error: Java heap space", conf))[0].settings).toEqual({
    "mapreduce.map.memory.mb": 2048,
    "mapreduce.map.java.opts": "-server -Xmx1638m",
  });
});

test("small files are not combined where that would change the records", () => {
  const conf = { "mapreduce.job.inputformat.class": "KeyValueTextInputFormat" };
  const [insight] = insightsOf({ ...mapOnly(200, { bytes: 900, millis: 3000 }), conf });
  expect([insight.kind, insight.settings]).toEqual(["tinyTasks", undefined]);
});

test("a setting in the job's code is known to win over a fix", () => {
  const [insight] = insightsOf(failed("Java heap space"));
  const from = (source: string) => ({
    configuration: [{ name: "mapreduce.map.memory.mb", value: "1024", source }],
    sources: [],
  });
  expect(settingsInCode(insight, from("job code"))).toEqual(["mapreduce.map.memory.mb"]);
  expect(settingsInCode(insight, from("-D"))).toEqual([]);
});

test("whatever the counters, every figure that is shown is a number", () => {
  const amount = fc.constantFrom(0, 1, 900, 1e6, 1e10);
  const names = [
    ...Object.keys({ ...MAP, ...REDUCE }),
    "millis",
    "GC_TIME_MILLIS",
    "COMBINE_INPUT_RECORDS",
    "COMBINE_OUTPUT_RECORDS",
  ];
  const tasks = fc.array(fc.record(Object.fromEntries(names.map((name) => [name, amount]))), {
    maxLength: 6,
  });
  fc.assert(
    fc.property(tasks, tasks, (maps, reduces) => {
      expect(JSON.stringify(insightsOf({ maps, reduces }))).not.toMatch(
        /NaN|Infinity|undefined|null|–/,
      );
    }),
  );
});
