import { readFileSync } from "node:fs";
import { taskOfAttempt, taskTypeOf } from "../../../shared/job-ids.ts";
import { loadJob } from "../../engine/module/load-job.ts";
import { ModuleProgram } from "../../engine/module/module-program.ts";
import { Attempt } from "../../engine/task/attempt.ts";
import { captureOutput } from "../../engine/task/capture-output.ts";
import { catchFaults, failureOf } from "../../engine/task/failure.ts";
import { PipeReader, PipeWriter } from "./pipe.ts";
import type { NodePlan } from "./protocol.ts";
import { Reporter } from "./reporter.ts";
import { runPiped } from "./run-piped.ts";

// A task on a cluster's node. Hadoop Streaming starts it, through the job's script, for one attempt.

/** Standard output is left to the job, so that nothing it prints can spoil the records. */
const PIPE_TO_HADOOP = 3;

const reporter = new Reporter();
const fail = (error: unknown): void => reporter.fail(failureOf(error));

async function main(planFile: string, attemptId: string): Promise<void> {
  const { code, conf, records, splits } = JSON.parse(readFileSync(planFile, "utf8")) as NodePlan;
  const taskId = taskOfAttempt(attemptId);
  const index = Number(taskId.split("_").at(-1));
  const split = taskTypeOf(taskId) === "MAP" ? splits[index] : undefined;
  const folder = process.cwd();
  const attempt = new Attempt(
    {
      program: { kind: "bundle", code },
      conf,
      records,
      scheme: "HDFS",
      scratchFolder: folder,
      sideFilesFolder: folder,
      target: { kind: "local", folder },
    },
    {
      attemptId,
      taskId,
      index,
      work: split ? { type: "MAP", slices: [] } : { type: "REDUCE", runs: [], maps: splits.length },
    },
    reporter.send,
  );
  const pipes = { input: new PipeReader(0), output: new PipeWriter(PIPE_TO_HADOOP) };
  await runPiped(attempt, new ModuleProgram(attempt, loadJob(code)), split, pipes);
  const output = { runs: [], files: [] };
  reporter.send({ type: "succeeded", snapshot: attempt.snapshot(), output });
}

captureOutput(reporter.send)();
catchFaults(fail);
// Node would take a hook that never settles for a task that is done.
process.on("beforeExit", () => fail("A hook of the job waits for something that never happens."));
main(process.argv[2], process.env.mapreduce_task_attempt_id!).catch(fail);
