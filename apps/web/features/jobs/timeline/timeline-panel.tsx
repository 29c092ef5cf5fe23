import { Group } from "@mantine/core";
import { ChartGantt, ChevronLeft, ChevronRight, Maximize2, ZoomIn, ZoomOut } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { taskOfAttempt, type TaskType } from "../../../../../shared/job-ids.ts";
import { averageTimes } from "../../../../../shared/report/phases.ts";
import { throughput, type TimeRange } from "../../../../../shared/report/throughput.ts";
import { formatDuration, formatNumber } from "../../../lib/format.ts";
import { useSetUrlParams } from "../../../lib/use-url-state.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Facts, Panel, type Fact } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { useJob } from "../report/job-context.tsx";
import { PHASE_COLORS, PHASE_LABELS, type Stretch } from "./colors.ts";
import { Lanes } from "./lanes.tsx";
import { fractionOf, packLanes, stretchesOf, ticksOf, type Lane } from "./layout.ts";
import { StepChart } from "./step-chart.tsx";
import { useZoom } from "./use-zoom.ts";
import classes from "./timeline.module.css";

const RATE_STEPS = 120;

export function TimelineTab(): ReactNode {
  const { report } = useJob();
  if (report.tasks.length === 0) {
    return (
      <Panel>
        <Empty icon={ChartGantt} title="No task is on record" />
      </Panel>
    );
  }
  const firstStart = report.tasks.reduce(
    (first, { attempts }) => Math.min(first, attempts[0]?.startTime ?? Infinity),
    Infinity,
  );
  const averages = Object.entries(averageTimes(report)).map(([name, time]): Fact => [
    `Average ${name}`,
    time > 0 && formatDuration(time),
  ]);
  return (
    <>
      <TimelinePanel maxHeight={460} />
      <Panel>
        <Facts
          items={[
            ["Wait for the first task", formatDuration(firstStart - report.submitTime)],
            ...averages,
          ]}
        />
      </Panel>
    </>
  );
}

export function TimelinePanel({ maxHeight }: { readonly maxHeight: number }): ReactNode {
  const { report, reader } = useJob();
  const setParams = useSetUrlParams();
  const { range, isZoomed, zoomTo } = useZoom(report);
  const lanes = useMemo(() => packLanes(report.tasks), [report.tasks]);
  const ticks = ticksOf(range, report.submitTime, 6).map((tick) => ({
    tick,
    left: `${fractionOf(range, report.submitTime + tick) * 100}%`,
  }));
  /** Moves each end of the range by a fraction of its length. */
  const move = (start: number, end: number) => () => {
    const length = range.to - range.from;
    zoomTo({ from: range.from + start * length, to: range.to + end * length });
  };

  const controls = reader !== "file" && (
    <Group gap={2}>
      {isZoomed && (
        <IconButton
          icon={Maximize2}
          label="Show the whole job"
          onClick={() => setParams({ zoom: undefined })}
        />
      )}
      {isZoomed && <IconButton icon={ChevronLeft} label="Earlier" onClick={move(-0.5, -0.5)} />}
      {isZoomed && <IconButton icon={ChevronRight} label="Later" onClick={move(0.5, 0.5)} />}
      {isZoomed && <IconButton icon={ZoomOut} label="Zoom out" onClick={move(-0.5, 0.5)} />}
      <IconButton icon={ZoomIn} label="Zoom in" onClick={move(0.25, -0.25)} />
    </Group>
  );
  return (
    <Panel title="Timeline" actions={controls}>
      <div className={classes.legend}>
        <Legend lanes={lanes} />
        {reader !== "file" && <span className={classes.hint}>Drag to zoom, click for a task</span>}
      </div>
      <div className={classes.plot}>
        {ticks.map(({ tick, left }) => (
          <span key={tick} className={classes.tick} style={{ left }}>
            <span style={{ translate: `-${left}` }}>{formatTick(tick)}</span>
          </span>
        ))}
        <Lanes
          lanes={lanes}
          range={range}
          maxHeight={maxHeight}
          onZoom={zoomTo}
          onChoose={({ id }) => setParams({ task: taskOfAttempt(id), attempt: id })}
        />
        <Rate type="MAP" range={range} />
        <Rate type="REDUCE" range={range} />
      </div>
    </Panel>
  );
}

/** Rounded durations would give the ticks of a close zoom the same label. */
function formatTick(time: number): string {
  if (time === 0) return "0";
  const isExact = time < 1000 || time % (time < 3_600_000 ? 1000 : 60_000) === 0;
  return isExact ? formatDuration(time).replace(/ 0 \w+$/, "") : `${time / 1000} s`;
}

function Legend({ lanes }: { readonly lanes: readonly Lane[] }): ReactNode {
  const used = useMemo(
    () =>
      new Set(
        lanes
          .flat()
          .flatMap(stretchesOf)
          .map(({ stretch }) => stretch),
      ),
    [lanes],
  );
  return (Object.keys(PHASE_LABELS) as Stretch[])
    .filter((stretch) => used.has(stretch))
    .map((stretch) => (
      <span key={stretch}>
        <i style={{ background: PHASE_COLORS[stretch] }} />
        {PHASE_LABELS[stretch]}
      </span>
    ));
}

function Rate({ type, range }: { readonly type: TaskType; readonly range: TimeRange }): ReactNode {
  const rates = throughput(useJob().report.tasks, type, range, RATE_STEPS);
  const peak = Math.max(...rates);
  if (peak === 0) return null;
  const label = `${PHASE_LABELS[type]} throughput`;
  return (
    <figure className={classes.rate}>
      <figcaption title="Each attempt’s input records are spread evenly over its time.">
        <strong>{label}</strong> up to {formatNumber(Number(peak.toPrecision(3)))} records/s
      </figcaption>
      <StepChart label={label} values={rates} color={PHASE_COLORS[type]} />
    </figure>
  );
}
