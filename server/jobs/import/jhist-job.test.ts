import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HowdahError } from "../../../shared/errors.ts";
import { foldEvents } from "../../../shared/report/fold.ts";
import { jobFromJhist } from "./jhist-job.ts";
import { jhistOf, JOB, RETRIED_JOB } from "./test-support.ts";

const reportOf = async (bytes) => foldEvents(undefined, await jobFromJhist(bytes, "a.jhist"));

describe.each(["Json", "Binary"])("Avro-%s", (format) => {
  const file = jhistOf(RETRIED_JOB, format);

  test("gives the job, its attempts and its counters", async () => {
    expect(await reportOf(file)).toMatchObject({
      id: JOB,
      name: "词频",
      queue: "root.class",
      state: "SUCCEEDED",
      totals: { total: { "a.Words": { LONG: 3 } } },
      displayNames: { "a.Words": { displayName: "Words", counters: { LONG: "Long words" } } },
      tasks: [
        {
          state: "SUCCEEDED",
          attempts: [
            {
              state: "FAILED",
              diagnostic: { message: "Error: boom", trace: "\tat A.map(A.java:1)" },
            },
            { state: "SUCCEEDED", node: "worker1:8042", phaseEnds: { MAP: 3900 } },
          ],
        },
      ],
    });
  });

  test("a killed job ends its running attempts", async () => {
    const end = ["JobUnsuccessfulCompletion", { finishTime: 2500, jobStatus: "KILLED" }];
    expect(await reportOf(jhistOf([...RETRIED_JOB.slice(0, 6), end], format))).toMatchObject({
      state: "KILLED",
      tasks: [{ state: "KILLED", attempts: [{ state: "KILLED" }] }],
    });
  });

  test("is refused when cut anywhere", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 2, max: file.length }), async (missing) => {
        await expect(reportOf(file.subarray(0, -missing))).rejects.toThrow(/a\.jhist.*cut short/);
      }),
      { numRuns: 200 },
    ));

  test("gives a report or a refusal when damaged", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 5, max: 900 }), fc.nat(255), async (back, byte) => {
        const at = file.length - back;
        const result = await reportOf(Buffer.from(file).fill(byte, at, at + 4)).catch(
          (error) => error,
        );
        expect(result instanceof HowdahError || result.state === "SUCCEEDED").toBe(true);
      }),
      { numRuns: 300 },
    ));
});

test("a JSON history that Notepad has saved reads the same", async () => {
  const file = jhistOf(RETRIED_JOB, "Json");
  const saved = Buffer.from(`\uFEFF${String(file).replaceAll("\n", "\r\n")}`);
  expect(await reportOf(saved)).toEqual(await reportOf(file));
});
