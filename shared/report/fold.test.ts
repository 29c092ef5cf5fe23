import fc from "fast-check";
import { expect, test } from "vitest";
import { TASK_GROUP } from "../counters.ts";
import { foldEvents } from "./fold.ts";
import { averageTimes } from "./phases.ts";
import { JobScript, records } from "./test-support.ts";
import { counterTotals, totalCounters } from "./totals.ts";

test("a running job counts each task's furthest attempt, and drops one that failed", () => {
  const job = new JobScript();
  const running = foldEvents(undefined, [
    ...job.start(4, 1),
    job.begin("m0"),
    job.end("m0", { counters: records(100) }),
    job.begin("m1"),
    job.progress("m1", 0.5, records(50)),
    job.begin("m1.1"),
    job.progress("m1.1", 0.2, records(20)),
  ]);
  expect(running).toMatchObject({ state: "RUNNING", mapProgress: 0.375, reduceProgress: 0 });
  expect(totalCounters(running)).toEqual(records(150));

  const later = foldEvents(running, [job.end("m1", { state: "FAILED", counters: records(60) })]);
  expect(totalCounters(later)).toEqual(records(120));
  expect(totalCounters(running)).toEqual(records(150));
});

test("an attempt that succeeded and is then lost makes its task run again", () => {
  const job = new JobScript();
  const report = foldEvents(undefined, [
    ...job.start(1, 1),
    job.begin("m0"),
    job.end("m0", { counters: records(9) }),
    job.end("m0", { state: "FAILED", counters: records(9) }),
  ]);
  expect(report.tasks[0]).toMatchObject({ state: "RUNNING", finishTime: undefined });
  expect(totalCounters(report)).toEqual({});
});

test("the end of a job ends its tasks", () => {
  const job = new JobScript();
  const { tasks } = foldEvents(undefined, [
    ...job.start(2, 0),
    job.begin("m0"),
    job.begin("m1"),
    job.end("m0", { state: "FAILED" }),
    job.finish({ state: "FAILED" }),
  ]);
  expect(tasks.map(({ state, attempts }) => [state, attempts[0].state])).toEqual([
    ["FAILED", "FAILED"],
    ["KILLED", "KILLED"],
  ]);
});

test("a job with no tasks has progress and averages that are numbers", () => {
  const job = new JobScript();
  const started = foldEvents(undefined, job.start(0, 0));
  expect(started).toMatchObject({ mapProgress: 0, reduceProgress: 0 });
  expect(foldEvents(started, [job.finish()])).toMatchObject({ mapProgress: 1, reduceProgress: 1 });
  expect(averageTimes(started)).toEqual({ map: 0, shuffle: 0, merge: 0, reduce: 0 });
});

test("Hadoop's peaks keep their largest value, and any name is safe for a job's own", () => {
  const job = new JobScript();
  const counters = (n) =>
    JSON.parse(`{"${TASK_GROUP}": {"MAP_PHYSICAL_MEMORY_BYTES_MAX": ${n}},
      "__proto__": {"constructor": ${n}, "OVER_MAX": ${n}}}`);
  const report = foldEvents(undefined, [
    ...job.start(2, 0),
    job.end("m0", { counters: counters(5) }),
    job.end("m1", { counters: counters(3) }),
  ]);
  expect(JSON.stringify(counterTotals(report).total)).toBe(
    `{"${TASK_GROUP}":{"MAP_PHYSICAL_MEMORY_BYTES_MAX":5},"__proto__":{"constructor":8,"OVER_MAX":8}}`,
  );
});

test("the report is the same however its events are batched and repeated", () => {
  const step = fc.tuple(
    fc.constantFrom("begin", "progress", "SUCCEEDED", "FAILED"),
    fc.constantFrom("m0", "m0.1", "m1", "r0"),
    fc.nat(100),
  );
  const batch = fc.record({ size: fc.integer({ min: 1, max: 6 }), repeated: fc.nat(6) });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), fc.infiniteStream(batch), (steps, batches) => {
      const job = new JobScript();
      const eventOf = ([kind, attempt, count]) => {
        if (kind === "begin") return job.begin(attempt);
        if (kind === "progress") return job.progress(attempt, count / 100, records(count));
        return job.end(attempt, { state: kind, counters: records(count) });
      };
      const events = [...job.start(2, 1), ...steps.map(eventOf), job.finish()].map(
        (event, index) => ({ ...event, seq: index + 1 }),
      );
      let report = foldEvents(undefined, events.slice(0, 1));
      for (const { size, repeated } of batches) {
        if (report.seq === events.length) break;
        const from = Math.max(0, report.seq - repeated);
        report = foldEvents(report, events.slice(from, report.seq + size));
      }
      expect(report).toEqual(foldEvents(undefined, events));
    }),
  );
});
