import { TASK_GROUP } from "../../../shared/counters.ts";
import { mapOutputCodecOf } from "../conf/io-formats.ts";
import { keyCodec } from "../records/key-codec.ts";
import { NumberValue, valueCodec, type NumberField } from "../records/value-codec.ts";
import { Collector } from "../shuffle/collector.ts";
import { Combiner } from "../shuffle/combiner.ts";
import { Groups, type RecordCodecs } from "../shuffle/groups.ts";
import type { KeyTable } from "../shuffle/key-table.ts";
import { merged, narrowed } from "../shuffle/merge-runs.ts";
import { RunFiles, sizeOf } from "../shuffle/run-files.ts";
import { RunningTotals } from "../shuffle/running-totals.ts";
import { SortBuffer } from "../shuffle/sort-buffer.ts";
import { ValueLog } from "../shuffle/value-log.ts";
import type { ValueStore } from "../shuffle/value-store.ts";
import type { Attempt } from "./attempt.ts";
import { MapInput } from "./map-input.ts";
import type { Combining, Emitter, Program } from "./program.ts";
import type { AttemptOutput } from "./protocol.ts";
import { loadOutputFormat } from "./record-writers.ts";
import { TaskOutput } from "./task-output.ts";

/** A process serves one job, so its maps can share these, with the memory that they have grown. */
let codecs: RecordCodecs | undefined;
let sortBuffer: SortBuffer | undefined;

export async function runTask(attempt: Attempt, program: Program): Promise<AttemptOutput> {
  const { work } = attempt.order;
  const isLastStage = work.type === "REDUCE" || attempt.conf.number("mapreduce.job.reduces") === 0;
  const files = new RunFiles(attempt, await mapOutputCodecOf(attempt.conf)?.load());
  const output = new TaskOutput(
    attempt,
    await loadOutputFormat(attempt.conf),
    program.output,
    isLastStage,
  );
  const emitter: Emitter = {
    write(key, value) {
      output.write(key, value);
      attempt.tick();
    },
    writeTo(name, key, value) {
      output.writeTo(name, key, value);
      attempt.tick();
    },
  };
  codecs ??= { key: keyCodec(program.shape), value: valueCodec(program.shape.value) };
  const task = { attempt, program, codecs, files, emitter };
  attempt.meter.add(TASK_GROUP, "SPILLED_RECORDS", 0);
  if (isLastStage) {
    attempt.meter.watch(TASK_GROUP, () => ({ [`${work.type}_OUTPUT_RECORDS`]: output.records }));
  }

  let runs: string[] = [];
  if (work.type === "REDUCE") await reduce(task, work.runs, work.maps);
  else if (isLastStage) await program.map(new MapInput(attempt, work.slices), emitter);
  else runs = await mapAndSort(task, new MapInput(attempt, work.slices));
  const written = output.close();
  attempt.endPhase();
  attempt.progress = (): number => 1;
  return { runs, files: written };
}

interface Task {
  readonly attempt: Attempt;
  readonly program: Program;
  readonly codecs: RecordCodecs;
  readonly files: RunFiles;
  readonly emitter: Emitter;
}

async function mapAndSort(task: Task, input: MapInput): Promise<string[]> {
  const { attempt, program, files } = task;
  const { combining, partitioner } = program;
  const limit = attempt.conf.number("mapreduce.task.io.sort.mb") * 2 ** 20;
  sortBuffer ??= new SortBuffer(task.codecs.key, (table) => valueStore(task, table), limit);
  const combiner =
    combining?.kind === "function"
      ? new Combiner(task.codecs, combining.combine, attempt)
      : undefined;
  const collector = new Collector(attempt, { buffer: sortBuffer, files, partitioner, combiner });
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
  if (combining?.kind !== "stage") return collector.runs;

  // The buffer now fills again, with what is no longer the map's own output.
  const beforeCombining = { ...mapped(), MAP_OUTPUT_MATERIALIZED_BYTES: 0 };
  mapped = (): Record<string, number> => beforeCombining;
  return combineRuns(task, combining, collector.runs, sortBuffer);
}

function valueStore({ program, codecs }: Task, table: KeyTable): ValueStore {
  if (program.combining?.kind !== "fold") return new ValueLog(table, codecs.value);
  const codec = new NumberValue(program.shape.value as NumberField, "value");
  return new RunningTotals(table, codec, program.combining.fold);
}

/** What a script prints may be in any order, so it is sorted afresh. */
async function combineRuns(
  { attempt, program, codecs, files }: Task,
  { combine }: Combining & { kind: "stage" },
  runs: readonly string[],
  buffer: SortBuffer,
): Promise<string[]> {
  const collector = new Collector(attempt, { buffer, files, partitioner: program.partitioner });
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

async function reduce(task: Task, runs: readonly string[], maps: number): Promise<void> {
  const { attempt, program, files } = task;
  sortBuffer = undefined;
  const fetched = files.segments(runs, attempt.order.index);
  attempt.meter.add(TASK_GROUP, "REDUCE_SHUFFLE_BYTES", sizeOf(fetched));
  attempt.meter.add(TASK_GROUP, "SHUFFLED_MAPS", maps);
  attempt.endPhase("SORT");

  const segments = narrowed(attempt, files, fetched);
  const [readBefore, size] = [files.bytesRead, sizeOf(segments)];
  const groups = new Groups(merged(files, segments), task.codecs, "groupParts");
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
