import type { ReactNode } from "react";
import { TASK_GROUP } from "../../../../../shared/counters.ts";
import { flowStages, type FlowStage } from "../../../../../shared/report/flow.ts";
import { formatBytes, formatCount, formatNumber } from "../../../lib/format.ts";
import { Panel } from "../../../ui/page.tsx";
import { PHASE_COLORS } from "../timeline/colors.ts";
import { useJob } from "./job-context.tsx";
import classes from "./charts.module.css";

const COLORS: Record<FlowStage["name"], string> = {
  Input: "var(--hd-border-strong)",
  Map: PHASE_COLORS.MAP,
  Combine: PHASE_COLORS.SORT,
  Shuffle: PHASE_COLORS.SHUFFLE,
  Reduce: PHASE_COLORS.REDUCE,
  Output: "var(--hd-border-strong)",
};

/** A band that is as thick, at each stage, as the records that leave it are many. */
export function DataFlow(): ReactNode {
  const { report, totals } = useJob();
  if (!(TASK_GROUP in totals.total)) return null;
  const stages = flowStages(totals, report.reduces);
  const most = Math.max(1, ...stages.map(({ records }) => records));
  const halves = stages.map(({ records }) =>
    records > 0 ? Math.max(1.5, (records / most) * 50) : 0.4,
  );
  return (
    <Panel
      title="Data flow"
      actions={<span className={classes.aside}>Records that leave each stage</span>}
    >
      <ol className={classes.flow}>
        {stages.map(({ name, records, bytes, keys }, index) => (
          <li key={name}>
            <h3>{name}</h3>
            <svg aria-hidden viewBox="0 -50 100 100" preserveAspectRatio="none">
              <path d={band(halves[index - 1] ?? halves[0], halves[index])} fill={COLORS[name]} />
            </svg>
            <strong>{formatNumber(records)}</strong>
            <small>
              {bytes !== undefined && formatBytes(bytes)}
              {keys !== undefined && `from ${formatCount(keys, "key")}`}
            </small>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function band(from: number, to: number): string {
  const top = `M0 ${-from} C30 ${-from} 30 ${-to} 60 ${-to} H100`;
  return `${top} V${to} H60 C30 ${to} 30 ${from} 0 ${from} Z`;
}
