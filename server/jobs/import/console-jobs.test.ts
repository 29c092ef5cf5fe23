import fc from "fast-check";
import { expect, test } from "vitest";
import {
  FILE_SYSTEM_GROUP,
  JOB_GROUP,
  OUTPUT_FORMAT_GROUP,
  TASK_GROUP,
} from "../../../shared/counters.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { foldEvents } from "../../../shared/report/fold.ts";
import { formatJobStatus } from "../../../shared/report/format.ts";
import { jobsFromConsole } from "./console-jobs.ts";
import { CONSOLE_OUTPUT } from "./test-support.ts";

const reportsOf = async (text) =>
  (await jobsFromConsole(text, "log.txt", "ada")).map((job) => foldEvents(undefined, job));

const total = {
  [FILE_SYSTEM_GROUP]: { HDFS_BYTES_READ: 4821 },
  [JOB_GROUP]: { TOTAL_LAUNCHED_REDUCES: 1 },
  [TASK_GROUP]: { MAP_INPUT_RECORDS: 77 },
  单词: { "a=b": 9 },
  [OUTPUT_FORMAT_GROUP]: { BYTES_WRITTEN: 310 },
};
const JOB = {
  id: "job_1700000000000_0008",
  state: "SUCCEEDED",
  maps: 2,
  reduces: 1,
  totals: { total },
};

test.each([
  ["as printed", (text) => text],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  [
    "with no indents and doubled line ends",
    (text) => text.replaceAll("\t", "").replaceAll("\n", "\n\n"),
  ],
  ["from a web page", (text) => text.replaceAll("\t", "    ").replaceAll(" ", "\u00a0")],
  ["in colour", (text) => text.replaceAll("INFO", "\x1b[32mINFO\x1b[0m")],
  ["from Hadoop 2", (text) => text.replace(/2024-05-17 (\S+),\d+/g, "24/05/17 $1")],
  [
    "from an IDE",
    (text) => text.replaceAll("mapreduce.Job:", "[main] org.apache.hadoop.mapreduce.Job -"),
  ],
  [
    "from Eclipse",
    (text) => text.replaceAll("mapreduce.Job:", "[org.apache.hadoop.mapreduce.Job] -"),
  ],
  [
    "with a source line",
    (text) =>
      text.replaceAll(
        "mapreduce.Job:",
        "[main] mapreduce.Job (Job.java:monitorAndPrintJob(1385)) -",
      ),
  ],
])("reads output %s", async (_, save) => {
  const reports = await reportsOf(save(CONSOLE_OUTPUT));
  expect(reports).toMatchObject([{ ...JOB, name: "wordcount" }]);
  expect(Math.floor((reports[0].finishTime - reports[0].startTime) / 1000)).toBe(10);
});

test("reads what `mapred job -status` prints", async () => {
  const status = formatJobStatus((await reportsOf(CONSOLE_OUTPUT))[0], "http://localhost/");
  expect(await reportsOf(status)).toMatchObject([JOB]);
});

test("reads counters that come with nothing else", async () => {
  const [first] = await reportsOf(CONSOLE_OUTPUT.slice(CONSOLE_OUTPUT.indexOf("File System")));
  expect(first.totals).toEqual({ total, exact: [] });
  expect(first.id).toMatch(/^job_console\d+_0001$/);
});

test("reads a chain of jobs, the last of which failed", async () => {
  const failed = CONSOLE_OUTPUT.replaceAll("0008", "0009")
    .replace("splits:2", "splits:3")
    .replace("completed successfully", "failed with state FAILED due to: Task failed");
  expect(await reportsOf(`${CONSOLE_OUTPUT}\n${failed.slice(failed.indexOf("\n"))}`)).toMatchObject(
    [
      JOB,
      {
        id: "job_1700000000000_0009",
        state: "FAILED",
        maps: 3,
        diagnostic: { message: "Task failed" },
      },
    ],
  );
});

test("reads the local runner, which also prints each task's counters", async () => {
  const running = `number of splits:2
    INFO mapreduce.Job: Running job: job_local12_0001
    INFO mapred.Task: Final Counters for attempt_local12_0001_m_000000_0: Counters: 1
    Map-Reduce Framework
    Map input records=1`;
  await expect(reportsOf(running)).rejects.toThrow("stops before job_local12_0001 ended");
  const ended = `${running}\nINFO mapreduce.Job: Counters: 1\nMap-Reduce Framework\nShuffled Maps =6`;
  expect(await reportsOf(ended)).toMatchObject([{ maps: 2, reduces: 3 }]);
});

test("refuses text that is cut or foreign", async () => {
  const upTo = (text) => CONSOLE_OUTPUT.slice(0, CONSOLE_OUTPUT.indexOf(text));
  await expect(reportsOf(upTo("Map input"))).rejects.toThrow("announces 5 counters but holds 2");
  await expect(reportsOf(upTo("map 100%"))).rejects.toThrow(
    "stops before job_1700000000000_0008 ended",
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      await expect(reportsOf(text)).rejects.toThrow(HowdahError);
    }),
  );
});
