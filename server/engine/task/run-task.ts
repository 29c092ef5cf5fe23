import { TASK_GROUP } from "../../../shared/counters.ts";
import { createOutputFile } from "../../fs/task-io.ts";
import type { Attempt } from "./attempt.ts";
import { MapInput } from "./map-input.ts";
import { mapAndSort, releaseSortBuffer } from "./map-stage.ts";
import type { Program } from "./program.ts";
import type { AttemptOutput } from "./protocol.ts";
import { loadOutputFormat } from "./record-writers.ts";
import { mergeAndReduce } from "./reduce-stage.ts";
import { TaskOutput, type Destination } from "./task-output.ts";
import { openTask, type Task } from "./task.ts";

export async function runTask(attempt: Attempt, program: Program): Promise<AttemptOutput> {
  const { work } = attempt.order;
  const { task, output, isLastStage } = await openTaskWithOutput(attempt, program, {
    format: await loadOutputFormat(attempt.conf),
    create: () => createOutputFile(attempt.plan.target),
  });

  let runs: string[] = [];
  if (work.type === "REDUCE") {
    releaseSortBuffer();
    await mergeAndReduce(task, work.runs, work.maps);
  } else if (isLastStage) {
    await program.map(new MapInput(attempt, work.slices), task.emitter);
  } else {
    runs = await mapAndSort(task, new MapInput(attempt, work.slices));
  }
  const files = output.close();
  attempt.endPhase();
  attempt.progress = (): number => 1;
  return { runs, files };
}

export async function openTaskWithOutput<Location>(
  attempt: Attempt,
  program: Program,
  destination: Destination<Location>,
): Promise<{ task: Task; output: TaskOutput<Location>; isLastStage: boolean }> {
  const { work } = attempt.order;
  const isLastStage = work.type === "REDUCE" || attempt.conf.number("mapreduce.job.reduces") === 0;
  const output = new TaskOutput(attempt, destination, program.output, isLastStage);
  const task = await openTask(attempt, program, {
    write(key, value) {
      output.write(key, value);
      attempt.tick();
    },
    writeTo(name, key, value) {
      output.writeTo(name, key, value);
      attempt.tick();
    },
  });
  attempt.meter.add(TASK_GROUP, "SPILLED_RECORDS", 0);
  if (isLastStage) {
    attempt.meter.watch(TASK_GROUP, () => ({ [`${work.type}_OUTPUT_RECORDS`]: output.records }));
  }
  return { task, output, isLastStage };
}
