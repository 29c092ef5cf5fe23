import type { OutputComparison, OutputExtent, Sides } from "../../../shared/output-comparison.ts";
import type { OutputText } from "../job-outputs.ts";
import { paced } from "../paced.ts";
import { DifferenceList } from "./difference-list.ts";
import { RowRanges, RowSampler } from "./row-ranges.ts";
import { RowSieve } from "./row-sieve.ts";
import { RowWindow, textAt } from "./row-window.ts";
import { scanRows } from "./scan-rows.ts";

const LIMITS = {
  /** Of text, from each output. */
  bytes: 2 ** 30,
  /** Held at once, each of up to 1,000 bytes. */
  rows: 40_000,
  /** No further pass begins after this long, or after ten times as long with nothing to show. */
  millis: 2000,
};
const SIGNS = { a: 1, b: -1 } as const;

/**
 * One pass over both outputs sieves out nearly all rows that match. Each further pass settles as
 * many of the rest as can be held, in text order, from the first range with a difference that is
 * still unsettled.
 */
export async function compareOutputs(
  outputs: Sides<OutputText>,
  separators: Sides<string>,
  signal: AbortSignal,
  limits: typeof LIMITS = LIMITS,
): Promise<OutputComparison> {
  const scan = { limit: limits.bytes, signal };
  const sieve = new RowSieve();
  const sampler = new RowSampler();
  const sift = async (side: "a" | "b"): Promise<OutputExtent> => {
    let rows = 0;
    const sign = SIGNS[side];
    const isWhole = await scanRows(outputs[side], scan, (row) => {
      rows += 1;
      sieve.add(row, sign);
      sampler.add(row);
    });
    return { rows, isWhole, missingFiles: outputs[side].missing };
  };
  const read = { a: await sift("a"), b: await sift("b") };

  const list = new DifferenceList(separators);
  const ranges = new RowRanges(sampler.samples);
  const startedAt = performance.now();
  const mayBeUnmatched = sieve.finish();
  let place: string | undefined = mayBeUnmatched && "";
  while (mayBeUnmatched && place !== undefined) {
    const window: RowWindow = new RowWindow(place, limits.rows);
    const isFirst = place === "";
    for (const side of ["a", "b"] as const) {
      const sign = SIGNS[side];
      await scanRows(outputs[side], scan, (row) => {
        if (!mayBeUnmatched(row)) return;
        if (isFirst) ranges.add(row, sign);
        window.add(row, sign);
      });
    }
    for await (const row of paced(window.unmatched())) {
      list.add(row.times > 0 ? "a" : "b", { ...row, times: Math.abs(row.times) });
    }
    place = window.end && ranges.nextDifference(window.end);
    if (performance.now() - startedAt >= limits.millis * (list.isEmpty ? 10 : 1)) break;
  }
  return { read, stoppedAt: place && textAt(place), ...list.finish() };
}
