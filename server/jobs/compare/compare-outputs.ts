import { setImmediate as nextTurn } from "node:timers/promises";
import type { OutputComparison, OutputExtent, Sides } from "../../../shared/output-comparison.ts";
import type { OutputText } from "../job-outputs.ts";
import { DifferenceList } from "./difference-list.ts";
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
const ROWS_IN_TURN = 2000;

/**
 * One pass over both outputs sieves out nearly all rows that match. Each further pass settles as
 * many of the rest as can be held, in text order, from where the last one ended.
 */
export async function compareOutputs(
  outputs: Sides<OutputText>,
  separators: Sides<string>,
  signal: AbortSignal,
  limits: typeof LIMITS = LIMITS,
): Promise<OutputComparison> {
  const scan = { limit: limits.bytes, signal };
  const sieve = new RowSieve();
  const sift = async (side: "a" | "b"): Promise<OutputExtent> => {
    let rows = 0;
    const sign = SIGNS[side];
    const isWhole = await scanRows(outputs[side], scan, (row) => {
      rows += 1;
      sieve.add(row, sign);
    });
    return { rows, isWhole, missingFiles: outputs[side].missing };
  };
  const read = { a: await sift("a"), b: await sift("b") };

  const list = new DifferenceList(separators);
  const startedAt = performance.now();
  let place: string | undefined = sieve.isEmpty ? undefined : "";
  while (place !== undefined) {
    const window: RowWindow = new RowWindow(place, limits.rows);
    for (const side of ["a", "b"] as const) {
      await scanRows(outputs[side], scan, (row) => {
        if (sieve.mayBeUnmatched(row)) window.add(row, SIGNS[side]);
      });
    }
    for (const [index, row] of window.unmatched().entries()) {
      list.add(row.times > 0 ? "a" : "b", { ...row, times: Math.abs(row.times) });
      if (index % ROWS_IN_TURN === 0) await nextTurn();
    }
    place = window.end;
    if (performance.now() - startedAt >= limits.millis * (list.isEmpty ? 10 : 1)) break;
  }
  return { read, stoppedAt: place && textAt(place), ...list.finish() };
}
