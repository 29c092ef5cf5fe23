import type { AttemptReport, TaskReport } from "../../../../../shared/report/job-report.ts";
import { phaseSpans } from "../../../../../shared/report/phases.ts";
import type { TimeRange } from "../../../../../shared/report/throughput.ts";
import type { Stretch } from "./colors.ts";

export type Lane = readonly AttemptReport[];

export interface StretchSpan {
  readonly stretch: Stretch;
  readonly start: number;
  readonly end: number;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const TICK_STEPS = [
  ...[1, 10, 100].flatMap((count) => [count, 2 * count, 5 * count]),
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * SECOND, count * MINUTE]),
  ...[1, 2, 6, 12, 24].map((count) => count * HOUR),
].sort((a, b) => a - b);

/** Each attempt goes in the first lane that is free, so there are as many as ever ran at once. */
export function packLanes(tasks: readonly TaskReport[]): Lane[] {
  const attempts = tasks.flatMap((task) => task.attempts).sort((a, b) => a.startTime - b.startTime);
  const lanes: AttemptReport[][] = [];
  const freeFrom: number[] = [];
  for (const attempt of attempts) {
    const free = freeFrom.findIndex((time) => time <= attempt.startTime);
    const index = free < 0 ? lanes.length : free;
    (lanes[index] ??= []).push(attempt);
    freeFrom[index] = attempt.state === "RUNNING" ? Infinity : attempt.updateTime;
  }
  return lanes;
}

export function stretchesOf(attempt: AttemptReport): StretchSpan[] {
  const { state, startTime, updateTime } = attempt;
  if (state === "FAILED" || state === "KILLED") {
    return [{ stretch: state, start: startTime, end: updateTime }];
  }
  return phaseSpans(attempt).map(({ phase, start, end }) => ({ stretch: phase, start, end }));
}

/** Round times within the range, as milliseconds since `origin`. */
export function ticksOf({ from, to }: TimeRange, origin: number, most: number): number[] {
  const least = (to - from) / most;
  const step = TICK_STEPS.find((each) => each >= least) ?? Math.ceil(least / HOUR) * HOUR;
  const ticks: number[] = [];
  const first = Math.ceil((from - origin) / step) * step;
  for (let tick = first; tick <= to - origin; tick += step) ticks.push(tick);
  return ticks;
}

/** Where a time lies in the range, from 0 to 1. */
export function fractionOf({ from, to }: TimeRange, time: number): number {
  return (time - from) / (to - from);
}
