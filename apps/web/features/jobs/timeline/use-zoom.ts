import { useMemo } from "react";
import type { JobReport } from "../../../../../shared/report/job-report.ts";
import type { TimeRange } from "../../../../../shared/report/throughput.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";

const SHORTEST_RANGE = 5;

interface Zoom {
  readonly range: TimeRange;
  readonly isZoomed: boolean;
  /** A range is moved, then cut, to fit the job's time. */
  readonly zoomTo: (range: TimeRange) => void;
}

/** The part of the job's time that is in view. The address has it in milliseconds since submission. */
export function useZoom({ submitTime, updateTime }: JobReport): Zoom {
  const [text, setText] = useUrlState("zoom");
  const whole = Math.max(1, updateTime - submitTime);
  const [start, end] = /^(\d+)-(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  const isZoomed = start < end && start < whole;
  const [from, to] = isZoomed ? [start, Math.min(end, whole)] : [0, whole];
  return {
    range: useMemo(
      () => ({ from: submitTime + from, to: submitTime + to }),
      [submitTime, from, to],
    ),
    isZoomed,
    zoomTo(range) {
      const length = Math.max(SHORTEST_RANGE, Math.round(range.to - range.from));
      const first = Math.max(0, Math.min(Math.round(range.from - submitTime), whole - length));
      setText(length >= whole ? "" : `${first}-${first + length}`);
    },
  };
}
