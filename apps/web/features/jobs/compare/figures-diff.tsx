import { Switch } from "@mantine/core";
import type { ReactNode } from "react";
import { counterValue, sumCounters, TASK_GROUP } from "../../../../../shared/counters.ts";
import { counterTable } from "../../../../../shared/report/counter-table.ts";
import type { JobReport } from "../../../../../shared/report/job-report.ts";
import { averageTimes } from "../../../../../shared/report/phases.ts";
import { totalCounters } from "../../../../../shared/report/totals.ts";
import { formatDuration, formatNumber, formatPercent, NO_VALUE } from "../../../lib/format.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";
import { Panel } from "../../../ui/page.tsx";
import type { RunsProps } from "./api.ts";
import { SideHeadings, SIDES } from "./side-mark.tsx";
import tables from "../report/tables.module.css";
import classes from "./compare.module.css";

/** Counters of time and memory, which differ between any two runs. */
const RESOURCE_COUNTER = /MILLIS|MEMORY_BYTES|HEAP_BYTES/;

/** A run that has no such figure has undefined. */
interface Figure {
  readonly label: string;
  readonly a?: number;
  readonly b?: number;
}

interface FigureGroup {
  readonly title?: string;
  readonly figures: readonly Figure[];
}

export function TimesDiff({ runs }: RunsProps): ReactNode {
  const [a, b] = SIDES.map((side) => timesOf(runs[side].report));
  const figures = Object.keys(a)
    .map((label) => ({ label, a: a[label], b: b[label] }))
    .filter((figure) => figure.a !== undefined || figure.b !== undefined);
  return (
    <Panel title="Time" flush>
      <Figures label="Times" heading="Phase" groups={[{ figures }]} format={formatDuration} />
    </Panel>
  );
}

function timesOf(report: JobReport): Record<string, number | undefined> {
  const { submitTime, startTime, finishTime } = report;
  const { map, shuffle, merge, reduce } = averageTimes(report);
  const [hasMaps, hasReduces] = ["MAP", "REDUCE"].map((wanted) =>
    report.tasks.some(({ type, state }) => type === wanted && state === "SUCCEEDED"),
  );
  return {
    "Whole job": finishTime && finishTime - submitTime,
    "Waiting to start": startTime && startTime - submitTime,
    "Average map": hasMaps ? map : undefined,
    "Average shuffle": hasReduces ? shuffle : undefined,
    "Average merge": hasReduces ? merge : undefined,
    "Average reduce": hasReduces ? reduce : undefined,
  };
}

export function CountersDiff({ runs }: RunsProps): ReactNode {
  const [shown, setShown] = useUrlState("counters", "changed");
  const [a, b] = SIDES.map((side) => totalCounters(runs[side].report));
  const names = { ...runs.a.report.displayNames, ...runs.b.report.displayNames };
  const rank = ({ name, isOwn }: { name: string; isOwn: boolean }): number =>
    isOwn ? 0 : name === TASK_GROUP ? 1 : 2;
  const groups = counterTable({ total: sumCounters([a, b]) }, names)
    .sort((first, second) => rank(first) - rank(second))
    .map((group) => ({
      title: group.displayName,
      figures: group.counters
        .filter(({ name }) => shown === "all" || group.isOwn || !RESOURCE_COUNTER.test(name))
        .map(({ name, displayName }) => ({
          label: displayName,
          a: counterValue(a, group.name, name),
          b: counterValue(b, group.name, name),
        }))
        .filter((figure) => shown === "all" || figure.a !== figure.b),
    }))
    .filter(({ figures }) => figures.length > 0);
  const toggle = (
    <Switch
      size="xs"
      label="Show all"
      checked={shown === "all"}
      onChange={({ target }) => setShown(target.checked ? "all" : "changed")}
    />
  );
  return (
    <Panel title="Counters" actions={toggle} flush>
      {groups.length > 0 ? (
        <Figures label="Counters" heading="Counter" groups={groups} format={formatNumber} />
      ) : (
        <p className={classes.note}>No counter differs, those of time and memory aside.</p>
      )}
    </Panel>
  );
}

interface FiguresProps {
  readonly label: string;
  readonly heading: string;
  readonly groups: readonly FigureGroup[];
  readonly format: (value: number) => string;
}

function Figures({ label, heading, groups, format }: FiguresProps): ReactNode {
  const show = (value?: number): string => (value === undefined ? NO_VALUE : format(value));
  return (
    <table aria-label={label} className={`${tables.table} ${classes.figures}`}>
      <thead>
        <tr>
          <th>{heading}</th>
          <SideHeadings />
          <th>Change</th>
        </tr>
      </thead>
      {groups.map(({ title, figures }, group) => (
        <tbody key={group}>
          {title && (
            <tr>
              <th colSpan={4} scope="rowgroup">
                {title}
              </th>
            </tr>
          )}
          {figures.map((figure, index) => (
            <tr key={index}>
              <td>{figure.label}</td>
              <td>{show(figure.a)}</td>
              <td>{show(figure.b)}</td>
              <td data-dimmed>{changeOf(figure)}</td>
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

function changeOf({ a, b }: Figure): string {
  if (a === undefined || b === undefined || a === b || a <= 0) return "";
  if (b >= 2 * a) return `× ${formatNumber(Number((b / a).toPrecision(2)))}`;
  return `${b > a ? "+" : "−"}${formatPercent(Math.abs(b - a) / a)}`;
}
