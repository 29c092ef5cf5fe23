import type { Phase } from "../job-events.ts";
import { taskTypeOf } from "../job-ids.ts";
import { attemptsOf, type AttemptReport, type JobReport } from "./job-report.ts";

export interface PhaseSpan {
  readonly phase: Phase;
  readonly start: number;
  readonly end: number;
}

/** An attempt's time, cut into its phases. The one that it was in last runs to its end. */
export function phaseSpans(attempt: AttemptReport): PhaseSpan[] {
  const isMap = taskTypeOf(attempt.id) === "MAP";
  const phases: Phase[] = isMap ? ["MAP", "SORT"] : ["SHUFFLE", "SORT", "REDUCE"];
  const spans: PhaseSpan[] = [];
  let start = attempt.startTime;
  for (const phase of phases) {
    const knownEnd = phase === phases.at(-1) ? undefined : attempt.phaseEnds[phase];
    if (knownEnd === undefined) {
      // A running attempt tells its phase, but not when the earlier ones ended.
      const last = attempt.state === "RUNNING" && !isMap ? attempt.phase : phase;
      return [...spans, { phase: last, start, end: Math.max(start, attempt.updateTime) }];
    }
    const end = Math.max(start, Math.min(knownEnd, attempt.updateTime));
    spans.push({ phase, start, end });
    start = end;
  }
  return spans;
}

export function timeInPhase(attempt: AttemptReport, phase: Phase): number {
  const span = phaseSpans(attempt).find((candidate) => candidate.phase === phase);
  return span ? span.end - span.start : 0;
}

export type AverageTimes = Record<"map" | "shuffle" | "merge" | "reduce", number>;

/** JobHistory's four averages, over the attempts that succeeded. Zero where there are none. */
export function averageTimes(report: JobReport): AverageTimes {
  const [maps, reduces] = (["MAP", "REDUCE"] as const).map((type) =>
    attemptsOf(report, type).filter(({ state }) => state === "SUCCEEDED"),
  );
  const inReduces = (phase: Phase): number => mean(reduces.map((one) => timeInPhase(one, phase)));
  return {
    map: mean(maps.map(({ startTime, updateTime }) => updateTime - startTime)),
    shuffle: inReduces("SHUFFLE"),
    merge: inReduces("SORT"),
    reduce: inReduces("REDUCE"),
  };
}

function mean(times: readonly number[]): number {
  return Math.trunc(times.reduce((sum, time) => sum + time, 0) / (times.length || 1));
}
