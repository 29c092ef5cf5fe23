import { TASK_GROUP } from "../../../shared/counters.ts";
import { NumberValue, type NumberField } from "../records/value-codec.ts";
import { Collector } from "../shuffle/collector.ts";
import { Combiner } from "../shuffle/combiner.ts";
import { Groups } from "../shuffle/groups.ts";
import type { KeyTable } from "../shuffle/key-table.ts";
import { merged, narrowed } from "../shuffle/merge-runs.ts";
import { RunningTotals } from "../shuffle/running-totals.ts";
import { SortBuffer } from "../shuffle/sort-buffer.ts";
import { ValueLog } from "../shuffle/value-log.ts";
import type { ValueStore } from "../shuffle/value-store.ts";
import type { RecordInput } from "./map-input.ts";
import type { Combining } from "./program.ts";
import type { Task } from "./task.ts";

/** A process serves one job, so its maps can share this, with the memory that it has grown. */
let sortBuffer: SortBuffer | undefined;

/** Gives the names of the runs. */
export async function mapAndSort(task: Task, input: RecordInput): Promise<string[]> {
  const { attempt, program, files } = task;
  const { combining, partitioner } = program;
  const combiner =
    combining?.kind === "function"
      ? new Combiner(task.codecs, combining.combine, attempt)
      : undefined;
  const collector = new Collector(attempt, {
    buffer: bufferFor(task),
    files,
    partitioner,
    combiner,
  });
  const combinesInSpill = combining && combining.kind !== "stage";
  let mapped = (): Record<string, number> => ({
    MAP_OUTPUT_RECORDS: collector.records,
    MAP_OUTPUT_BYTES: collector.hadoopBytes,
    MAP_OUTPUT_MATERIALIZED_BYTES: collector.bytesSpilled,
    COMBINE_INPUT_RECORDS: combinesInSpill ? collector.recordsSorted : 0,
    COMBINE_OUTPUT_RECORDS: combinesInSpill ? collector.recordsSpilled : 0,
    SPILLED_RECORDS: collector.recordsSpilled,
  });
  attempt.meter.watch(TASK_GROUP, () => mapped());

  await program.map(input, {
    write: (key, value) => collector.write(key, value),
    writeTo: task.emitter.writeTo,
  });
  attempt.endPhase("SORT");
  collector.spill();
  attempt.spills = collector.runs.length;
  if (combining?.kind !== "stage") return collector.runs;

  // The buffer now fills again, with what is no longer the map's own output.
  const beforeCombining = { ...mapped(), MAP_OUTPUT_MATERIALIZED_BYTES: 0 };
  mapped = (): Record<string, number> => beforeCombining;
  return combineRuns(task, combining, collector.runs);
}

/** For when the maps are over. */
export function releaseSortBuffer(): void {
  sortBuffer = undefined;
}

function bufferFor(task: Task): SortBuffer {
  const limit = task.attempt.conf.number("mapreduce.task.io.sort.mb") * 2 ** 20;
  sortBuffer ??= new SortBuffer(task.codecs.key, (table) => valueStore(task, table), limit);
  return sortBuffer;
}

function valueStore({ program, codecs }: Task, table: KeyTable): ValueStore {
  if (program.combining?.kind !== "fold") return new ValueLog(table, codecs.value);
  const codec = new NumberValue(program.shape.value as NumberField, "value");
  return new RunningTotals(table, codec, program.combining.fold);
}

/** What a script prints may be in any order, so it is sorted afresh. */
export async function combineRuns(
  task: Task,
  { combine }: Combining & { kind: "stage" },
  runs: readonly string[],
): Promise<string[]> {
  const { attempt, program, codecs, files } = task;
  const collector = new Collector(attempt, {
    buffer: bufferFor(task),
    files,
    partitioner: program.partitioner,
  });
  const reducers = attempt.conf.number("mapreduce.job.reduces");
  for (let partition = 0; partition < reducers; partition++) {
    const segments = narrowed(attempt, files, files.segments(runs, partition));
    if (segments.length === 0) continue;
    const groups = new Groups(merged(files, segments), codecs, "wholeKey");
    await combine(groups, (key, value) => collector.write(key, value));
    attempt.meter.add(TASK_GROUP, "COMBINE_INPUT_RECORDS", groups.records);
  }
  collector.spill();
  for (const run of runs) files.remove(run);
  attempt.meter.add(TASK_GROUP, "COMBINE_OUTPUT_RECORDS", collector.records);
  attempt.meter.add(TASK_GROUP, "SPILLED_RECORDS", collector.recordsSpilled);
  attempt.meter.add(TASK_GROUP, "MAP_OUTPUT_MATERIALIZED_BYTES", collector.bytesSpilled);
  return collector.runs;
}
