import { TASK_GROUP } from "../../../shared/counters.ts";
import type { Attempt } from "../task/attempt.ts";
import { BlockBuilder } from "./block-builder.ts";
import { Merge } from "./merge.ts";
import { RunCursor, type Fragments } from "./run-cursor.ts";
import type { RunFiles, Segment } from "./run-files.ts";

/** Merges neighbours on disk, as few as will do, until one merge can take all that are left. */
export function narrowed(attempt: Attempt, files: RunFiles, wide: readonly Segment[]): Segment[] {
  const factor = attempt.conf.number("mapreduce.task.io.sort.factor");
  const segments = [...wide];
  const ownRuns = new Set<string>();
  for (let at = 0; segments.length > factor; at++) {
    const count = Math.min(factor, segments.length - factor + 1);
    if (at + count > segments.length) at = 0;
    const parts = segments.slice(at, at + count);
    const run = files.write(1, (_partition, append) => {
      attempt.meter.add(TASK_GROUP, "SPILLED_RECORDS", copy(merged(files, parts), append));
    });
    for (const part of parts) if (ownRuns.delete(part.run)) files.remove(part.run);
    ownRuns.add(run);
    segments.splice(at, count, ...files.segments([run], 0));
  }
  return segments;
}

export function merged(files: RunFiles, segments: readonly Segment[]): Fragments {
  const cursors = segments.map((segment) => new RunCursor(files.blocks(segment)));
  return cursors.length === 1 ? cursors[0] : new Merge(cursors);
}

/** Gives the number of records. */
function copy(fragments: Fragments, append: (block: Buffer) => void): number {
  const block = new BlockBuilder();
  let records = 0;
  for (let cursor = fragments.next(); cursor; cursor = fragments.next()) {
    block.startFragment(cursor.input.view, cursor.keyStart, cursor.keyEnd);
    block.out.append(cursor.input.bytes.subarray(cursor.valuesStart, cursor.valuesEnd));
    block.countValues(cursor.count);
    block.endFragment();
    records += cursor.count;
    if (block.isFull) append(block.take());
  }
  if (block.out.length > 0) append(block.take());
  return records;
}
