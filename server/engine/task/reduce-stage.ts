import { TASK_GROUP } from "../../../shared/counters.ts";
import { Groups } from "../shuffle/groups.ts";
import { HotKeys } from "../shuffle/hot-keys.ts";
import { merged, narrowed } from "../shuffle/merge-runs.ts";
import { sizeOf } from "../shuffle/run-files.ts";
import type { Task } from "./task.ts";

export async function mergeAndReduce(
  task: Task,
  runs: readonly string[],
  maps: number,
): Promise<void> {
  const { attempt, program, files } = task;
  const fetched = files.segments(runs, attempt.order.index);
  attempt.meter.add(TASK_GROUP, "REDUCE_SHUFFLE_BYTES", sizeOf(fetched));
  attempt.meter.add(TASK_GROUP, "SHUFFLED_MAPS", maps);
  attempt.endPhase("SORT");

  const segments = narrowed(attempt, files, fetched);
  const [readBefore, size] = [files.bytesRead, sizeOf(segments)];
  const groups = new Groups(merged(files, segments), task.codecs, "groupParts");
  if (!program.shape.sortOnlyParts)
    attempt.hotKeys = new HotKeys(groups, program.shape, task.codecs.key);
  attempt.meter.add(TASK_GROUP, "MERGED_MAP_OUTPUTS", maps);
  attempt.endPhase("REDUCE");

  attempt.progress = (): number => (files.bytesRead - readBefore) / (size || 1);
  attempt.meter.watch(TASK_GROUP, () => ({
    COMBINE_INPUT_RECORDS: 0,
    COMBINE_OUTPUT_RECORDS: 0,
    REDUCE_INPUT_GROUPS: groups.groups,
    REDUCE_INPUT_RECORDS: groups.records,
  }));
  await program.reduce(groups, task.emitter);
}
