import fc from "fast-check";
import { expect, test } from "vitest";
import { HowdahError } from "../../../shared/errors.ts";
import { JOB_CODE } from "../../../shared/job-details.ts";
import { effectiveConf } from "./effective-conf.ts";

const confOf = (...settings) =>
  Object.fromEntries(
    effectiveConf(settings, { isStreaming: false, environment: { HOME: "/home" } }).map(
      (property) => [property.name, property],
    ),
  );
const REDUCES = "mapreduce.job.reduces";

test("later sources win, under old names too, and a -D that loses is pointed out", () => {
  const file = { name: REDUCES, value: "2", source: "site.xml" };
  const flag = { name: "mapred.reduce.tasks", value: " 3 " };
  expect(confOf()[REDUCES]).toMatchObject({ value: "1", source: "default" });
  expect(confOf(file, flag)[REDUCES]).toMatchObject({ value: "3", source: "-D", note: undefined });
  expect(
    confOf(file, flag, { name: REDUCES, value: "4", source: JOB_CODE })[REDUCES],
  ).toMatchObject({
    value: "4",
    note: '-D gave " 3 ", but the job code wins.',
  });
});

test("final binds later files", () => {
  const conf = confOf(
    { name: "a", value: "1", source: "one.xml", final: true },
    { name: "a", value: "2", source: "two.xml" },
  );
  expect(conf.a.value).toBe("1");
});

test.each([
  ["mapreduce.job.reducers", "Has no effect here. Did you mean mapreduce.job.reduces?"],
  ["howdah.input.encodng", "Has no effect here. Did you mean howdah.input.encoding?"],
  ["mapreduce.map.speculative", "Has no effect here."],
  ["stream.map.output.field.separator", "Has no effect here: it is for streaming jobs."],
  ["grep.pattern", undefined],
])("the note on %s", (name, note) => {
  expect(confOf({ name, value: "x" })[name].note).toBe(note);
});

test.each([
  ["${b}/${mapred.reduce.tasks}", "$&/1"],
  ["${env.HOME} ${env.NOPE:-else}", "/home else"],
  ["${unbound}", "${unbound}"],
  ["${a}", "${a}"],
])("%s expands to %s", (value, expanded) => {
  expect(confOf({ name: "a", value }, { name: "b", value: "$&" }).a.value).toBe(expanded);
});

test("any web of variables expands or is refused", () => {
  const value = fc.string({ unit: fc.constantFrom("${a}", "${b}", "${c}", "${", "}", "a") });
  fc.assert(
    fc.property(value, value, value, (a, b, c) => {
      let outcome;
      try {
        outcome = confOf(
          ...Object.entries({ a, b, c }).map(([name, text]) => ({ name, value: text })),
        ).a.value;
      } catch (error) {
        outcome = error instanceof HowdahError ? error.message : error;
      }
      expect(outcome).toBeTypeOf("string");
    }),
  );
});
