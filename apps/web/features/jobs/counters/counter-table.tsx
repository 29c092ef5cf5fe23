import { Anchor, Text } from "@mantine/core";
import { Hash, SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { CounterTotals } from "../../../../../shared/job-events.ts";
import {
  counterTable,
  type CounterGroup,
  type CounterRow,
} from "../../../../../shared/report/counter-table.ts";
import { isFinal } from "../../../../../shared/report/job-report.ts";
import { formatNumber } from "../../../lib/format.ts";
import { Empty } from "../../../ui/states.tsx";
import { useJob, ViewLink } from "../report/job-context.tsx";
import classes from "../report/tables.module.css";

export const OWN_MEANING = "Counted by the job’s own code.";

/** A job may have thousands, and a running one redraws them all the time. */
const OWN_SHOWN = 100;

interface CounterTableProps {
  readonly totals: CounterTotals;
  /** Whether a counter leads to its spread across the tasks. */
  readonly hasLinks?: boolean;
  readonly showsMeanings?: boolean;
  /** The group to put ahead of Hadoop's others. */
  readonly leadingGroup?: string;
  readonly matches?: (...texts: (string | undefined)[]) => boolean;
}

/** JobHistory's groups and names, after the job's own counters. */
export function CounterTable(props: CounterTableProps): ReactNode {
  const { totals, hasLinks, showsMeanings, leadingGroup, matches = () => true } = props;
  const { report, reader } = useJob();
  const [showsAll, setShowsAll] = useState(reader === "file");
  const all = counterTable(totals, report.displayNames);
  if (all.length === 0) {
    return (
      <Empty
        icon={Hash}
        title={isFinal(report.state) ? "No counters were recorded" : "Nothing counted yet"}
      />
    );
  }
  const rank = ({ name, isOwn }: CounterGroup): number =>
    isOwn ? 0 : name === leadingGroup ? 1 : 2;
  const found = all
    .toSorted((a, b) => rank(a) - rank(b))
    .map((group) =>
      keep(group, (row) => matches(group.displayName, row.name, row.displayName, row.meaning)),
    );
  const own = found.flatMap(({ isOwn, counters }) => (isOwn ? counters : []));
  const hidden = new Set(showsAll ? [] : own.slice(OWN_SHOWN));
  const groups = found
    .map((group) => keep(group, (row) => !hidden.has(row)))
    .filter(({ counters }) => counters.length > 0);
  if (groups.length === 0) return <Empty icon={SearchX} title="No counter matches" />;

  const columns = { hasParts: !!totals.map, showsMeanings };
  return (
    <div className={classes.fit}>
      {hidden.size > 0 && (
        <Text size="xs" c="dimmed" px={16} pt={10}>
          These are the first {OWN_SHOWN} of the job’s own {formatNumber(own.length)} counters.{" "}
          <Anchor component="button" inherit underline="always" onClick={() => setShowsAll(true)}>
            Show all
          </Anchor>
        </Text>
      )}
      <table aria-label="Counters" className={`${classes.table} ${classes.counters}`}>
        <thead>
          <tr>
            <th>Name</th>
            {showsMeanings && <th data-text>Meaning</th>}
            {columns.hasParts && <th data-part>Map</th>}
            {columns.hasParts && <th data-part>Reduce</th>}
            <th>Total</th>
          </tr>
        </thead>
        {groups.map(({ name, displayName, isOwn, counters }) => (
          <tbody key={name}>
            <tr>
              <th colSpan={5} scope="rowgroup">
                {displayName}
              </th>
            </tr>
            {counters.map((row) => (
              <Row
                key={row.name}
                row={isOwn ? { ...row, meaning: OWN_MEANING } : row}
                group={hasLinks && report.tasks.length > 0 ? name : undefined}
                {...columns}
              />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function keep(group: CounterGroup, isKept: (row: CounterRow) => boolean): CounterGroup {
  return { ...group, counters: group.counters.filter(isKept) };
}

interface RowProps {
  readonly row: CounterRow;
  /** Given if the row may be a link. */
  readonly group?: string;
  readonly hasParts: boolean;
  readonly showsMeanings?: boolean;
}

function Row({ row, group, hasParts, showsMeanings }: RowProps): ReactNode {
  const { name, displayName, meaning, map, reduce, total } = row;
  const isLink = group !== undefined && (map ?? reduce) !== undefined;
  return (
    <tr>
      <td title={meaning}>
        {isLink ? <ViewLink to={{ group, counter: name }}>{displayName}</ViewLink> : displayName}
        {showsMeanings && <small data-narrow="meaning">{meaning}</small>}
        {!!map && !!reduce && (
          <small data-narrow>
            Map {formatNumber(map)} · reduce {formatNumber(reduce)}
          </small>
        )}
      </td>
      {showsMeanings && (
        <td data-text data-dimmed>
          {meaning}
        </td>
      )}
      {hasParts && (
        <td data-part data-dimmed>
          {formatNumber(map ?? 0)}
        </td>
      )}
      {hasParts && (
        <td data-part data-dimmed>
          {formatNumber(reduce ?? 0)}
        </td>
      )}
      <td>{formatNumber(total)}</td>
    </tr>
  );
}
