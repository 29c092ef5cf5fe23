import { Stack } from "@mantine/core";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { shortId, taskIdOf, type TaskType } from "../../../../../shared/job-ids.ts";
import { baseName } from "../../../../../shared/paths.ts";
import type { Excerpt, KeyTrail, TracedGroup, TracedMap } from "../../../../../shared/replay.ts";
import { formatBytes, formatCount, formatNumber, formatPercent } from "../../../lib/format.ts";
import { DiagnosticView } from "../../../ui/diagnostic-view.tsx";
import { ScrollRegion } from "../../../ui/scroll-region.tsx";
import { Empty, Notice } from "../../../ui/states.tsx";
import { PathLink, useJob, ViewLink } from "../report/job-context.tsx";
import classes from "./trail.module.css";

const MAX_MAPS = 30;

/** One key's way through a job: from its lines, through each map, to what reduce wrote. */
export function Trail({
  row,
  trail,
}: {
  readonly row: string;
  readonly trail: KeyTrail;
}): ReactNode {
  const { key, maps, groups, lines, reducers, hasCombiner, failure, bytesReplayed, bytesTotal } =
    trail;
  const isPartial = bytesReplayed < bytesTotal;
  const records = sum(maps.map((map) => map.records.total));
  const partition = groups.items.at(0)?.partition;
  return (
    <Stack gap={14} className={classes.trail}>
      {trail.inputHasChanged && (
        <Notice tone="warning">
          The input has changed since the job ran. This is what the job does with it now.
        </Notice>
      )}
      {isPartial && (
        <Notice tone="warning">
          The replay covers the first {formatPercent(bytesReplayed / bytesTotal)} of{" "}
          {formatBytes(bytesTotal)}, so its values are only a part of the job's.
        </Notice>
      )}
      {failure && <DiagnosticView hasLinks diagnostic={failure} />}
      {key === undefined ? (
        !failure && (
          <Empty icon={SearchX} title={`The replay did not come upon ${row}`}>
            {isPartial
              ? "Its records may lie further into the input."
              : "A key must match exactly. A row that a cleanup hook wrote has no key to follow."}
          </Empty>
        )
      ) : (
        <>
          <p className={classes.lead}>
            <code>{key || "(empty)"}</code> came from{" "}
            {records > 0 && `${formatCount(records, "input line")} in `}
            {formatCount(maps.length, "map task")}.
          </p>
          <ol aria-label="Map tasks">
            {maps.slice(0, MAX_MAPS).map((map) => (
              <MapStep key={map.index} map={map} hasCombiner={hasCombiner} />
            ))}
            <More shown={Math.min(maps.length, MAX_MAPS)} total={maps.length} noun="map task" />
          </ol>
          <section aria-label="Reduce" className={classes.step}>
            {partition !== undefined && (
              <>
                <h3>
                  <TaskLink type="REDUCE" index={partition} />{" "}
                  <span>
                    partition {partition}, of {formatCount(reducers, "reducer")}
                  </span>
                </h3>
                <Cell title="Reduce received" wide>
                  <Values groups={groups} />
                </Cell>
              </>
            )}
            <Cell title="Output">
              <ul className={classes.output}>
                {lines.items.map(({ text }, index) => (
                  <li key={index}>{text}</li>
                ))}
                <More shown={lines.items.length} total={lines.total} noun="line" />
              </ul>
            </Cell>
          </section>
        </>
      )}
    </Stack>
  );
}

function MapStep({
  map,
  hasCombiner,
}: {
  readonly map: TracedMap;
  readonly hasCombiner: boolean;
}): ReactNode {
  const { index, records, writes, handedOn } = map;
  const { report } = useJob();
  const task = report.tasks.find(({ id }) => id === taskIdOf(report.id, "MAP", index));
  const file = records.items.at(0)?.file ?? task?.attempts.at(0)?.input?.at(0)?.path;
  return (
    <li className={classes.step}>
      <h3>
        <TaskLink type="MAP" index={index} /> <span>{baseName(file ?? "")}</span>
      </h3>
      <Cell title="Input lines" wide>
        <ul className={classes.records}>
          {records.items.map((record) => (
            <li key={`${record.offset} ${record.file}`}>
              <PathLink path={record.file} offset={record.offset}>
                @{formatNumber(record.offset)}
              </PathLink>
              <span>{record.text}</span>
            </li>
          ))}
          <More shown={records.items.length} total={records.total} noun="line" />
          {records.total === 0 && (
            <li className={classes.more}>Not known: a script or a hook wrote the key.</li>
          )}
        </ul>
      </Cell>
      {writes.total > 0 && (
        <Cell title="Map wrote">
          <Chips values={{ items: writes.items.map(([, value]) => value), total: writes.total }} />
        </Cell>
      )}
      {hasCombiner && (
        <Cell title="Combiner made">
          <Values groups={handedOn} />
        </Cell>
      )}
    </li>
  );
}

function TaskLink({ type, index }: { readonly type: TaskType; readonly index: number }): ReactNode {
  const task = taskIdOf(useJob().report.id, type, index);
  return (
    <ViewLink to={{ task, follow: undefined, file: undefined }}>
      {type === "MAP" ? "Map" : "Reduce"} {shortId(task)}
    </ViewLink>
  );
}

function Cell({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.cell} data-wide={wide}>
      <h4>{title}</h4>
      <ScrollRegion label={title}>{children}</ScrollRegion>
    </div>
  );
}

function Values({ groups: { items } }: { readonly groups: Excerpt<TracedGroup> }): ReactNode {
  const values = {
    items: items.flatMap((group) => group.values.items),
    total: sum(items.map((group) => group.values.total)),
  };
  return <Chips values={values} />;
}

function Chips({ values: { items, total } }: { readonly values: Excerpt<string> }): ReactNode {
  return (
    <ul className={classes.chips}>
      {items.map((value, index) => (
        <li key={index}>{value}</li>
      ))}
      <More shown={items.length} total={total} noun="value" />
      {total === 0 && <li className={classes.more}>nothing</li>}
    </ul>
  );
}

function More({ shown, total, noun }: { shown: number; total: number; noun: string }): ReactNode {
  return (
    total > shown && (
      <li className={classes.more}>and {formatCount(total - shown, `more ${noun}`)}</li>
    )
  );
}

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
