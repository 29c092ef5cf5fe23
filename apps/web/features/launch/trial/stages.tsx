import { NativeSelect } from "@mantine/core";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { MAX_REPLAYED_REDUCERS, type Trial } from "../../../../../shared/replay.ts";
import { formatDuration, formatNumber } from "../../../lib/format.ts";
import { ScrollRegion } from "../../../ui/scroll-region.tsx";
import { CheckBadge } from "./check-panel.tsx";
import { stagesOf, type Stage } from "./stage-rows.ts";
import type { Trials } from "./use-trials.ts";
import classes from "./trial.module.css";

interface StagesProps {
  readonly trial: Trial;
  readonly isStale: boolean;
  readonly check: Trials["check"];
}

/** Every stage side by side. Choosing a key lights it up in all of them. */
export function Stages({ trial, isStale, check }: StagesProps): ReactNode {
  const stages = useMemo(() => stagesOf(trial), [trial]);
  const keys = useMemo(
    () =>
      [
        ...new Set(
          stages.flatMap(({ parts }) =>
            parts.flatMap(({ rows }) => rows.items.flatMap((row) => row.keys.at(0) ?? [])),
          ),
        ),
      ].sort(),
    [stages],
  );
  const [lit, setLit] = useState<string>();
  const columns = useMemo(
    () =>
      stages.map((stage) => <Column key={stage.title} stage={stage} lit={lit} onChoose={setLit} />),
    [stages, lit],
  );
  return (
    <>
      <div className={classes.stages} data-stale={isStale || undefined}>
        {columns}
      </div>
      <div className={classes.footer}>
        <output aria-label="Try status">
          {trial.failure ? "Failed after" : "Ran in"} {formatDuration(trial.millis)}.
          {trial.reducers > MAX_REPLAYED_REDUCERS &&
            trial.partitions.length === MAX_REPLAYED_REDUCERS &&
            ` Only ${MAX_REPLAYED_REDUCERS} of ${formatNumber(trial.reducers)} reducers were run.`}
          {isStale && " The job has changed since."}
        </output>
        <CheckBadge check={check} />
        <NativeSelect
          size="xs"
          w={170}
          ml="auto"
          aria-label="Key to light up"
          data={[
            { value: "-1", label: "Click a row to trace it" },
            ...keys.map((key, index) => ({
              value: String(index),
              label: key.slice(0, 60) || "(empty)",
            })),
          ]}
          value={String(lit === undefined ? -1 : keys.indexOf(lit))}
          onChange={({ target }) => setLit(keys[Number(target.value)])}
        />
      </div>
    </>
  );
}

interface ColumnProps {
  readonly stage: Stage;
  readonly lit: string | undefined;
  readonly onChoose: (key: string | undefined) => void;
}

function Column({ stage: { title, summary, parts }, lit, onChoose }: ColumnProps): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  useEffect(() => {
    const box = scroller.current!;
    const row = box.querySelector<HTMLElement>('[aria-pressed="true"]');
    // The column under the pointer shows the key already.
    if (row && !box.matches(":hover"))
      box.scrollTo({ top: row.offsetTop - box.clientHeight / 3, behavior: "smooth" });
  }, [lit, parts]);

  return (
    <div className={classes.stage} data-stage={title}>
      <h3>
        {title} <span>{summary}</span>
      </h3>
      <ScrollRegion ref={scroller} label={title}>
        {parts.map(({ name, rows }, part) => (
          <div key={part}>
            {parts.length > 1 && <h4 title={name}>{name}</h4>}
            {rows.items.map(({ keys, key, text }, index) => {
              const isLit = lit !== undefined && keys.includes(lit);
              return (
                <button
                  key={index}
                  type="button"
                  tabIndex={-1}
                  aria-pressed={isLit}
                  title={key === undefined ? text : `${key}\n${text}`}
                  onClick={() => onChoose(isLit ? undefined : keys.at(0))}
                >
                  {key !== undefined && <b>{key || <i>empty</i>}</b>}{" "}
                  <span>{text || (key === undefined && <i>empty line</i>)}</span>
                </button>
              );
            })}
            {rows.total > rows.items.length && (
              <p>{formatNumber(rows.total - rows.items.length)} more</p>
            )}
          </div>
        ))}
        {parts.length === 0 && <p>Nothing came this far.</p>}
      </ScrollRegion>
    </div>
  );
}
