import fc from "fast-check";
import { expect, test } from "vitest";
import { TASK_GROUP } from "./counters.ts";
import { escapeCounterName, RELAY_GROUP, withoutRelay } from "./relayed-counters.ts";

test("a task's own counts take the place of Hadoop's counts of batches", () => {
  const hadoops = {
    [TASK_GROUP]: { MAP_INPUT_RECORDS: 2, MAP_OUTPUT_RECORDS: 1 },
    "5%2C": { n: 1 },
  };
  expect(withoutRelay(hadoops)).toEqual(hadoops);
  expect(withoutRelay({ ...hadoops, [RELAY_GROUP]: { MAP_OUTPUT_RECORDS: 9 } })).toEqual({
    [TASK_GROUP]: { MAP_INPUT_RECORDS: 2, MAP_OUTPUT_RECORDS: 9 },
    "5,": { n: 1 },
  });
});

test("any counter name survives a reporter line", () => {
  const unit = fc.constantFrom(",", "%", "2C", " ", "\n", "\x85", "象", "a");
  fc.assert(
    fc.property(fc.string({ unit }), (name) => {
      const escaped = escapeCounterName(name);
      expect(escaped).not.toMatch(/[,\n]|^ /);
      expect(withoutRelay({ g: { [escaped]: 1 }, [RELAY_GROUP]: {} }).g).toEqual({ [name]: 1 });
    }),
  );
});
