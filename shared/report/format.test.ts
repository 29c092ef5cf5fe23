import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { counterTable } from "./counter-table.ts";
import { foldEvents } from "./fold.ts";
import { formatDiagnostic, formatJobStatus } from "./format.ts";
import { JobScript, records } from "./test-support.ts";

test("counters have JobHistory's groups, names and order, and each has a meaning", () => {
  const { groups } = JSON.parse(readFileSync("e2e/golden/counter-names.json", "utf8"));
  const backwards = (items, valueOf) =>
    Object.fromEntries(items.toReversed().map((item) => [item.name, valueOf(item)]));
  const table = counterTable({ total: backwards(groups, (g) => backwards(g.counters, () => 1)) });
  expect(table).toMatchObject(groups);
  for (const { meaning } of table.flatMap(({ counters }) => counters)) {
    expect(meaning).toMatch(/^[A-Z].*\.$/);
  }
});

test("a job's status reads as `mapred job -status` prints it", () => {
  const job = new JobScript();
  const report = foldEvents(undefined, [
    ...job.start(2, 1),
    job.end("m0", { counters: { ...records(1234), Words: { Short: 2 } } }),
    job.finish({ state: "FAILED", diagnostic: { message: "Error: boom" } }),
  ]);
  expect(formatJobStatus(report, "http://h/jobhistory/job/job_1_0001")).toBe(`
Job: job_1_0001
Job File: http://h/jobhistory/downloadconf/job_1_0001
Job Tracking URL : http://h/jobhistory/job/job_1_0001
Uber job : false
Number of maps: 2
Number of reduces: 1
map() completion: 0.5
reduce() completion: 0.0
Job state: FAILED
retired: false
reason for failure: Error: boom
Counters: 2
\tMap-Reduce Framework
\t\tMap input records=1234
\tWords
\t\tShort=2`);
});

test("a diagnostic cannot steer the terminal", () => {
  const record = { file: "/in/a", offset: 7, text: "\u001b[2J中" };
  expect(formatDiagnostic({ message: "bad", record })).toBe(
    "bad\n\nRecord at offset 7 of /in/a:\n  \\x1b[2J中",
  );
});
