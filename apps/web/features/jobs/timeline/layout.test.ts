import fc from "fast-check";
import { expect, test } from "vitest";
import { foldEvents } from "../../../../../shared/report/fold.ts";
import { JobScript, records } from "../../../../../shared/report/test-support.ts";
import { throughput } from "../../../../../shared/report/throughput.ts";
import { packLanes, ticksOf } from "./layout.ts";

const tasks = fc
  .array(fc.tuple(fc.nat(500), fc.integer({ min: 1, max: 500 })), { minLength: 1 })
  .map((spans) => {
    const job = new JobScript();
    const events = spans.flatMap(([start, length], index) => [
      { ...job.begin(`m${index}`), time: start },
      job.end(`m${index}`, { time: start + length, counters: records(100) }),
    ]);
    return foldEvents(undefined, [...job.start(spans.length, 0), ...events]).tasks;
  });

test("there are as many lanes as attempts ever ran at once", () => {
  fc.assert(
    fc.property(tasks, (all) => {
      const runningAt = (time) => all.filter((t) => t.startTime <= time && time < t.finishTime!);
      const lanes = packLanes(all);
      expect(lanes.flat()).toHaveLength(all.length);
      expect(lanes).toHaveLength(Math.max(...all.map((t) => runningAt(t.startTime).length)));
    }),
  );
});

test("the area under the throughput chart is the number of records", () => {
  fc.assert(
    fc.property(tasks, (all) => {
      const rates = throughput(all, "MAP", { from: 0, to: 1000 }, 7);
      expect(rates.reduce((sum, rate) => sum + rate) / 7).toBeCloseTo(100 * all.length);
    }),
  );
});

test("ticks are round times since the job began", () => {
  expect(ticksOf({ from: 1130, to: 1420 }, 1000, 6)).toEqual([150, 200, 250, 300, 350, 400]);
});
