import { stockReducer } from "../../../shared/job-api/stock-reducers.ts";
import type { CombineFunction } from "../shuffle/combiner.ts";
import type { Combining } from "../task/program.ts";

/** A fold becomes a function, so that all of a replay's variations can share one sort buffer. */
export function varyCombiner(
  combining: Combining | undefined,
  times: 0 | 1 | 2,
): Combining | undefined {
  if (!combining || times === 0) return undefined;
  if (combining.kind === "stage") return combining;
  const combine = combining.kind === "function" ? combining.combine : asFunction(combining);
  return { kind: "function", combine: times === 1 ? combine : inTwoSteps(combine) };
}

function asFunction({ fold }: Combining & { kind: "fold" }): CombineFunction {
  const reduce = stockReducer(fold);
  return (write) => (key, values) => reduce(key, values as Iterable<number>, { write });
}

/** As when Hadoop merges spills: all but the last value are combined, then the result with that one. */
function inTwoSteps(combine: CombineFunction): CombineFunction {
  return (write) => {
    let partial: unknown[] = [];
    const first = combine((_key, value) => partial.push(structuredClone(value)));
    const second = combine(write);
    return (key, values) => {
      const early = [...values];
      const late = early.length > 1 ? early.splice(-1) : [];
      partial = [];
      first(key, early.values());
      if (partial.length + late.length > 0) second(key, [...partial, ...late].values());
    };
  };
}
