import { expect, test } from "vitest";
import { TASK_GROUP } from "../counters.ts";
import { flowStages } from "./flow.ts";

test.each([
  ["once", 100, 30, 30],
  ["again in a merge", 130, 42, 12],
  ["on part of the records so far", 60, 20, 20],
])("records that leave a combiner that has run %s", (_how, taken, given, records) => {
  const counters = {
    MAP_OUTPUT_RECORDS: 100,
    COMBINE_INPUT_RECORDS: taken,
    COMBINE_OUTPUT_RECORDS: given,
  };
  const stages = flowStages({ total: { [TASK_GROUP]: counters } }, 1);
  expect(stages.find(({ name }) => name === "Combine")).toMatchObject({ records });
});

test("a map-only job flows from map to output", () => {
  const stages = flowStages({ total: { [TASK_GROUP]: { MAP_OUTPUT_RECORDS: 5 } } }, 0);
  expect(stages.map(({ name, records }) => `${name} ${records}`)).toEqual([
    "Input 0",
    "Map 5",
    "Output 5",
  ]);
});
