import {
  counterValue,
  INPUT_FORMAT_GROUP,
  OUTPUT_FORMAT_GROUP,
  TASK_GROUP,
  type Counters,
} from "../counters.ts";
import type { CounterTotals } from "../job-events.ts";

/** What leaves one stage of a job. A figure that no counter gives is left out. */
export interface FlowStage {
  readonly name: "Input" | "Map" | "Combine" | "Shuffle" | "Reduce" | "Output";
  readonly records: number;
  readonly bytes?: number;
  readonly keys?: number;
}

export function flowStages({ total, map = total }: CounterTotals, reduces: number): FlowStage[] {
  const task = (name: string, from: Counters = total): number | undefined =>
    counterValue(from, TASK_GROUP, name);
  const mapped = task("MAP_OUTPUT_RECORDS") ?? 0;
  const written = counterValue(total, OUTPUT_FORMAT_GROUP, "BYTES_WRITTEN");
  const stages: FlowStage[] = [
    {
      name: "Input",
      records: task("MAP_INPUT_RECORDS") ?? 0,
      bytes: counterValue(total, INPUT_FORMAT_GROUP, "BYTES_READ"),
    },
    { name: "Map", records: mapped, bytes: task("MAP_OUTPUT_BYTES") },
  ];
  if (reduces === 0) return [...stages, { name: "Output", records: mapped, bytes: written }];

  const combined = task("COMBINE_INPUT_RECORDS", map) ?? 0;
  if (combined > 0) {
    // A combiner that runs again in a merge takes some of its own output back in.
    const takenBack = Math.max(0, combined - mapped);
    const records = Math.max(0, (task("COMBINE_OUTPUT_RECORDS", map) ?? 0) - takenBack);
    stages.push({ name: "Combine", records, bytes: task("MAP_OUTPUT_MATERIALIZED_BYTES") });
  }
  const reduced = task("REDUCE_OUTPUT_RECORDS") ?? 0;
  const shuffled = task("REDUCE_INPUT_RECORDS") ?? 0;
  return [
    ...stages,
    { name: "Shuffle", records: shuffled, bytes: task("REDUCE_SHUFFLE_BYTES") },
    { name: "Reduce", records: reduced, keys: task("REDUCE_INPUT_GROUPS") },
    { name: "Output", records: reduced, bytes: written },
  ];
}
