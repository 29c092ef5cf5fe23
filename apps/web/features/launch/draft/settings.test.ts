import { expect, test } from "vitest";
import { effective, parseSetting, withSetting } from "./settings.ts";

test("the setting that would take effect stands for all of its name", () => {
  const settings = [
    { name: "a", value: "site", final: true },
    ...["mapred.reduce.tasks=2", "a=later", "mapreduce.job.reduces=3", "b=c=d"].map(parseSetting),
  ];
  expect(effective(settings)).toEqual(
    ["a=site", "mapreduce.job.reduces=3", "b=c=d"].map(parseSetting),
  );
});

test("a changed setting keeps its place, so that its field does not move", () => {
  const settings = ["a=1", "b=2"].map(parseSetting);
  expect(withSetting(settings, "a", "3")).toEqual(["a=3", "b=2"].map(parseSetting));
  expect(withSetting(settings, "a", undefined)).toEqual([parseSetting("b=2")]);
});
