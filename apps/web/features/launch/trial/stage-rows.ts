import { baseName } from "../../../../../shared/paths.ts";
import type { Excerpt, Trace, TracedGroup } from "../../../../../shared/replay.ts";
import { formatCount, formatNumber } from "../../../lib/format.ts";

/** Rows are plain elements, so a stage shows no more than draw at once. */
const MAX_ROWS = 200;

export interface StageRow {
  /** The keys that this row gave or holds. */
  readonly keys: readonly string[];
  readonly key?: string;
  readonly text: string;
}

export interface StagePart {
  /** The file, map or partition that the rows belong to. */
  readonly name?: string;
  readonly rows: Excerpt<StageRow>;
}

export interface Stage {
  readonly title: string;
  readonly summary: string;
  readonly parts: readonly StagePart[];
}

/** A trace as the columns that a try shows. A stage that the job lacks is left out. */
export function stagesOf({
  maps,
  groups,
  partitions,
  lines,
  reducers,
  hasCombiner,
}: Trace): Stage[] {
  const perMap = (
    title: string,
    noun: string,
    rowsOf: (map: Trace["maps"][number]) => Excerpt<StageRow>,
  ): Stage =>
    stage(
      title,
      noun,
      maps.map((map) => ({
        name: baseName(map.records.items.at(0)?.file ?? ""),
        rows: rowsOf(map),
      })),
    );
  const input = perMap("Input", "record", ({ records }) =>
    mapped(records, ({ text, writes }) => ({ text, keys: writes.items.map(([key]) => key) })),
  );
  const written = perMap("Map output", "pair", ({ writes }) =>
    mapped(writes, ([key, text]) => ({ key, text, keys: [key] })),
  );
  const files = [...new Set(lines.items.map(({ file }) => file))];
  const result = {
    ...stage(
      "Result",
      "line",
      files.map((name) => {
        const items = lines.items
          .filter(({ file }) => file === name)
          .map(({ text, group }) => {
            const [key, ...rest] = text.split("\t");
            return {
              keys: [group ?? key],
              ...(rest.length > 0 ? { key, text: rest.join("  ") } : { text }),
            };
          });
        return { name, rows: { items, total: items.length } };
      }),
    ),
    summary: formatCount(lines.total, "line"),
  };
  if (reducers === 0) return [input, written, result];

  const combined = perMap("Combined", "key", ({ handedOn }) => mapped(handedOn, groupRow));
  const inPartition = (partition: number): TracedGroup[] =>
    groups.items.filter((group) => group.partition === partition);
  const shares = partitions.map(({ partition, groups: count }) => ({
    key: `#${partition}`,
    text: formatCount(count, "key"),
    keys: inPartition(partition).map(({ key }) => key),
  }));
  return [
    input,
    written,
    ...(hasCombiner ? [combined] : []),
    {
      title: "Partitions",
      summary: formatNumber(reducers),
      parts: [{ rows: { items: shares, total: shares.length } }],
    },
    stage(
      "Groups",
      "key",
      partitions.map(({ partition, groups: total }) => ({
        name: `partition ${partition}`,
        rows: { items: inPartition(partition).map(groupRow), total },
      })),
    ),
    result,
  ];
}

function stage(title: string, noun: string, parts: readonly StagePart[]): Stage {
  const filled = parts.filter(({ rows }) => rows.total > 0);
  const room = Math.ceil(MAX_ROWS / filled.length);
  return {
    title,
    summary: formatCount(
      filled.reduce((sum, { rows }) => sum + rows.total, 0),
      noun,
    ),
    parts: filled.map(({ name, rows }) => ({
      name,
      rows: { items: rows.items.slice(0, room), total: rows.total },
    })),
  };
}

function mapped<Item>(
  { items, total }: Excerpt<Item>,
  toRow: (item: Item) => StageRow,
): Excerpt<StageRow> {
  return { items: items.map(toRow), total };
}

function groupRow({ key, values: { items, total } }: TracedGroup): StageRow {
  const rest = total > items.length ? [`${formatNumber(total - items.length)} more`] : [];
  return {
    key,
    keys: [key],
    text: [...items.map((value) => (value.includes("\t") ? `(${value})` : value)), ...rest].join(
      ", ",
    ),
  };
}
