import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CONSOLE_OUTPUT, jhistOf, RETRIED_JOB } from "../server/jobs/import/test-support.ts";
import { attemptIdOf, taskIdOf } from "../shared/job-ids.ts";
import { formatNumber } from "../shared/quantities.ts";
import { asMegabytes, CACHE_FOLDER } from "./support/bench.ts";
import { SCALES } from "./support/browser.ts";
import { madeUpCounters } from "./support/made-up-jobs.ts";
import { withServer } from "./support/server.ts";
import { command, reportWithStall } from "./support/stalls.ts";

const PROGRESS = "2024-05-17 11:14:09,000 INFO mapreduce.Job:  map 50% reduce 0%\n";

/** `howdah job -import`, at the usual size and ten times that. */
export async function run(): Promise<void> {
  const file = path.join(CACHE_FOLDER, "import");
  for (const scale of SCALES) {
    const inputs: Record<string, () => Buffer | string> = {
      [`a binary .jhist of ${formatNumber(5000 * scale)} tasks`]: () =>
        history(5000 * scale, "Binary"),
      [`a JSON .jhist of ${formatNumber(5000 * scale)} tasks`]: () => history(5000 * scale, "Json"),
      "a job's long console output": () => PROGRESS.repeat(25_000 * scale) + CONSOLE_OUTPUT,
      [`the console output of ${formatNumber(200 * scale)} jobs`]: () =>
        Array.from({ length: 200 * scale }, (_, job) =>
          CONSOLE_OUTPUT.replaceAll("_0008", `_${job}`),
        ).join("\n"),
    };
    for (const [what, make] of Object.entries(inputs)) {
      const content = make();
      writeFileSync(file, content);
      await withServer(({ server }) =>
        reportWithStall(server, `${what}, ${asMegabytes(content.length)}`, () =>
          command(server, "job", "-import", file),
        ),
      );
    }
  }
  rmSync(file);
}

function history(tasks: number, format: "Json" | "Binary"): Buffer {
  const work = Array.from({ length: tasks }, (_, index) => {
    const taskid = taskIdOf("job_1700000000000_0007", "MAP", index);
    const attempt = { taskid, attemptId: attemptIdOf(taskid, 0) };
    const groups = Object.entries(madeUpCounters(index)).map(([name, values]) => ({
      name,
      displayName: name,
      counts: Object.entries(values).map(([key, value]) => ({
        name: key,
        displayName: key,
        value,
      })),
    }));
    const end = { mapFinishTime: 3900, finishTime: 4000, state: "map", counters: { groups } };
    return [
      ["TaskStarted", { taskid, startTime: 2100 }],
      ["TaskAttemptStarted", { ...attempt, trackerName: "node", httpPort: 8042, startTime: 2200 }],
      ["MapAttemptFinished", { ...attempt, ...end }],
      ["TaskFinished", { taskid, finishTime: 4000 }],
    ] as const;
  });
  return jhistOf([...RETRIED_JOB.slice(0, 3), ...work.flat(), RETRIED_JOB.at(-1)!], format);
}
