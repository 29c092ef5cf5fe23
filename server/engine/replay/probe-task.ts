import { display, keyDisplay } from "../records/display.ts";
import { Groups } from "../shuffle/groups.ts";
import { merged, narrowed } from "../shuffle/merge-runs.ts";
import type { Attempt } from "../task/attempt.ts";
import { shortened } from "../task/failure.ts";
import type { Program } from "../task/program.ts";
import type { AttemptOutput } from "../task/protocol.ts";
import { openTask, type Task } from "../task/task.ts";
import { lineEmitter } from "./line-emitter.ts";
import { MapProbe } from "./probe-map.ts";
import { keep, kept, type Probe, type TaskTrace } from "./probe.ts";

const MAX_LINE = 2000;
const VALUES_IN_GROUP = 50;

/** Runs an attempt through the engine's own stages, and leaves what it saw in `attempt.trace`. */
export async function probeTask(
  attempt: Attempt,
  program: Program,
  probe: Probe,
): Promise<AttemptOutput> {
  const { work, index } = attempt.order;
  const trace: TaskTrace = {
    hasCombiner: program.combining !== undefined,
    records: kept(),
    writes: kept(),
    groups: kept(),
    partitions: [],
    lines: kept(),
  };
  attempt.trace = trace;
  let onLine: (text: string) => string | undefined = () => undefined;
  const emitter = lineEmitter(attempt, program.output, (file, text) => {
    const group = onLine(text);
    if (probe.row !== undefined && !isRow(text, probe.row)) return;
    keep(trace.lines, probe.keepLines, () => ({ file, text: shortened(text, MAX_LINE), group }));
  });
  const task = await openTask(attempt, program, emitter);

  if (work.type === "REDUCE") {
    listGroups(task, work.runs, index, probe, trace);
    const groups = openGroups(task, work.runs, index, "groupParts");
    if (attempt.plan.program.kind !== "streaming") onLine = watchGroups(task, groups, probe, trace);
    await program.reduce(groups, emitter);
    return { runs: [], files: [] };
  }
  const map = new MapProbe(task, work.slices, probe, trace);
  onLine = (text): undefined => {
    if (probe.row !== undefined && isRow(text, probe.row)) map.noteRecord();
  };
  const runs = await map.run();
  const reducers = attempt.conf.number("mapreduce.job.reduces");
  for (let partition = 0; partition < reducers; partition++) {
    if (task.files.segments(runs, partition).length === 0) continue;
    trace.partitions.push(partition);
    if (probe.keep > 0) listGroups(task, runs, partition, probe, trace);
  }
  return { runs, files: [] };
}

/** A page may have cut a long row short. */
function isRow(text: string, row: string): boolean {
  return text === row || (row.endsWith("…") && text.startsWith(row.slice(0, -1)));
}

class WatchedGroups extends Groups {
  /** Of the group in hand; none in a hook. */
  firstKey: { readonly value: unknown } | undefined;

  override nextGroup(): boolean {
    const hasGroup = super.nextGroup();
    this.firstKey = hasGroup ? { value: this.key() } : undefined;
    return hasGroup;
  }
}

function openGroups(
  { attempt, files, codecs }: Task,
  runs: readonly string[],
  partition: number,
  by: "wholeKey" | "groupParts",
): WatchedGroups {
  return new WatchedGroups(
    merged(files, narrowed(attempt, files, files.segments(runs, partition))),
    codecs,
    by,
  );
}

/** Reads the runs once more than the job does, since reduce may leave values unread. */
function listGroups(
  task: Task,
  runs: readonly string[],
  partition: number,
  probe: Probe,
  trace: TaskTrace,
): void {
  const { attempt, program } = task;
  const groups = openGroups(
    task,
    runs,
    partition,
    attempt.order.work.type === "MAP" ? "wholeKey" : "groupParts",
  );
  const showKey = keyDisplay(program.shape);
  const showValue = display(program.shape.value, "value");
  const separator = attempt.conf.text("mapreduce.output.textoutputformat.separator");
  while (groups.nextGroup()) {
    if (probe.row !== undefined && !trace.found) {
      const key = showKey(groups.firstKey!.value);
      if (`${probe.row}${separator}`.startsWith(key + separator))
        trace.found = { group: hexOf(groups), key, isExact: false };
    }
    keep(trace.groups, probe.keep, () => {
      const key = showKey(groups.firstKey!.value);
      const values = kept<string>();
      while (groups.hasValue()) {
        const value = groups.value();
        keep(values, VALUES_IN_GROUP, () => showValue(value));
      }
      return { partition, key, values };
    });
  }
}

/** Gives a function that names the group for which reduce is writing a line. */
function watchGroups(
  { attempt, program }: Task,
  groups: WatchedGroups,
  { row }: Probe,
  trace: TaskTrace,
): (text: string) => string | undefined {
  const showKey = keyDisplay(program.shape);
  const separator = attempt.conf.text("mapreduce.output.textoutputformat.separator");
  const rowStart = row?.includes(separator)
    ? row.slice(0, row.indexOf(separator) + separator.length)
    : undefined;
  return (text) => {
    if (!groups.firstKey) return undefined;
    const key = showKey(groups.firstKey.value);
    const isExact = row !== undefined && isRow(text, row);
    const isLike = rowStart !== undefined && text.startsWith(rowStart);
    if ((isExact && !trace.found?.isExact) || (isLike && !trace.found)) {
      trace.found = { group: hexOf(groups), key, isExact };
    }
    return key;
  };
}

function hexOf(groups: Groups): string {
  return groups.groupKey.written.toString("hex");
}
