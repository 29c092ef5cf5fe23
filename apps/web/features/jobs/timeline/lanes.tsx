// oxlint-disable jsx-a11y/prefer-tag-over-role -- An inline SVG follows the theme, and an img cannot.
import { useMemo, useState, type PointerEvent, type ReactNode } from "react";
import { shortId } from "../../../../../shared/job-ids.ts";
import type { AttemptReport } from "../../../../../shared/report/job-report.ts";
import type { TimeRange } from "../../../../../shared/report/throughput.ts";
import { formatCount, formatDuration } from "../../../lib/format.ts";
import { PHASE_COLORS, PHASE_LABELS, type Stretch } from "./colors.ts";
import { fractionOf, stretchesOf, type Lane } from "./layout.ts";
import classes from "./timeline.module.css";

const WIDTH = 1000;
/** Of that width: what tells one attempt from the next, and the least that one is drawn as. */
const GAP = 1.5;
const THINNEST = 0.7;
const TALLEST_LANE = 30;
/** As fractions of the width. */
const SHORTEST_DRAG = 0.01;
const REACH = 0.004;

interface LanesProps {
  readonly lanes: readonly Lane[];
  readonly range: TimeRange;
  readonly maxHeight: number;
  readonly onZoom: (range: TimeRange) => void;
  readonly onChoose: (attempt: AttemptReport) => void;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Attempts as bars. There is one path for each colour, so thousands of them cost little. */
export function Lanes({ lanes, range, maxHeight, onZoom, onChoose }: LanesProps): ReactNode {
  const [pointer, setPointer] = useState<Point>();
  const [dragStart, setDragStart] = useState<number>();
  const paths = useMemo(() => pathsOf(lanes, range), [lanes, range]);
  const timeAt = (x: number): number => range.from + x * (range.to - range.from);
  const attemptAt = ({ x, y }: Point): AttemptReport | undefined => {
    const within = (reach: number): AttemptReport | undefined =>
      lanes[Math.floor(y * lanes.length)]?.find(
        ({ startTime, updateTime }) =>
          startTime <= timeAt(x + reach) && updateTime >= timeAt(x - reach),
      );
    return within(0) ?? within(REACH);
  };
  const release = (point: Point): void => {
    setDragStart(undefined);
    if (dragStart === undefined) return;
    const [left, right] = [Math.min(dragStart, point.x), Math.max(dragStart, point.x)];
    const attempt = attemptAt(point);
    if (right - left >= SHORTEST_DRAG) onZoom({ from: timeAt(left), to: timeAt(right) });
    else if (attempt) onChoose(attempt);
  };

  const hovered = pointer && dragStart === undefined ? attemptAt(pointer) : undefined;
  return (
    <div className={classes.lanes}>
      <svg
        role="img"
        aria-label={`Timeline of ${formatCount(lanes.flat().length, "attempt")}`}
        viewBox={`0 0 ${WIDTH} ${lanes.length}`}
        preserveAspectRatio="none"
        style={{
          height: Math.min(maxHeight, lanes.length * TALLEST_LANE),
          cursor: hovered ? "pointer" : "crosshair",
        }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragStart(pointOf(event).x);
        }}
        onPointerMove={(event) => setPointer(pointOf(event))}
        onPointerUp={(event) => release(pointOf(event))}
        onPointerCancel={() => setDragStart(undefined)}
        onPointerLeave={() => setPointer(undefined)}
      >
        {[...paths].map(([stretch, path]) => (
          <path key={stretch} d={path} fill={PHASE_COLORS[stretch]} />
        ))}
        {pointer && dragStart !== undefined && (
          <rect
            x={Math.min(dragStart, pointer.x) * WIDTH}
            width={Math.abs(pointer.x - dragStart) * WIDTH}
            height={lanes.length}
          />
        )}
      </svg>
      {hovered && pointer && <Tip attempt={hovered} at={pointer} />}
    </div>
  );
}

function Tip({ attempt, at }: { readonly attempt: AttemptReport; readonly at: Point }): ReactNode {
  const [left, top] = [`${at.x * 100}%`, `${at.y * 100}%`];
  return (
    <div role="tooltip" className={classes.tip} style={{ left, top, translate: `-${left} 16px` }}>
      <strong>{shortId(attempt.id)}</strong>
      {stretchesOf(attempt).map(({ stretch, start, end }) => (
        <div key={stretch}>
          {PHASE_LABELS[stretch]}: {formatDuration(end - start)}
        </div>
      ))}
    </div>
  );
}

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: Math.min(1, Math.max(0, (clientX - left) / width)), y: (clientY - top) / height };
}

function pathsOf(lanes: readonly Lane[], range: TimeRange): Map<Stretch, string> {
  const paths = new Map<Stretch, string>();
  const xOf = (time: number): number => fractionOf(range, time) * WIDTH;
  const draw = (stretch: Stretch, row: number, left: number, right: number): void => {
    const bar = `M${left.toFixed(1)} ${row + 0.12}H${right.toFixed(1)}v.76H${left.toFixed(1)}z`;
    if (right > left) paths.set(stretch, (paths.get(stretch) ?? "") + bar);
  };
  lanes.forEach((lane, row) => {
    for (const attempt of lane) {
      if (attempt.updateTime < range.from || attempt.startTime > range.to) continue;
      const spans = stretchesOf(attempt);
      const [left, right] = [xOf(attempt.startTime), xOf(attempt.updateTime)];
      if (right - left < 2 * GAP) {
        const longest = spans.reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a));
        draw(longest.stretch, row, left, Math.max(right, left + THINNEST));
        continue;
      }
      for (const { stretch, start, end } of spans) {
        draw(stretch, row, xOf(start), Math.min(xOf(end), right - GAP));
      }
    }
  });
  return paths;
}
