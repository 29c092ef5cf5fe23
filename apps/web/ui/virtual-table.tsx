// oxlint-disable jsx-a11y/prefer-tag-over-role -- A table element cannot lay out rows that are placed one by one.
// oxlint-disable react/incompatible-library -- The React Compiler is not used.
import { useMergedRef } from "@mantine/hooks";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import {
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  type ComponentProps,
  type ReactNode,
  type Ref,
} from "react";
import classes from "./virtual-table.module.css";

export interface Column<Row> {
  readonly id: string;
  readonly header: ReactNode;
  /** In pixels. Columns with no width share what is left. */
  readonly width?: number;
  readonly align?: "right";
  readonly dimmed?: boolean;
  readonly sortable?: boolean;
  /** Hidden when the table is narrower than 560, 800 or 1040 pixels. */
  readonly hideBelow?: "sm" | "md" | "lg";
  readonly cell: (row: Row, index: number) => ReactNode;
}

export interface Sort {
  readonly by: string;
  readonly descending: boolean;
}

interface VirtualTableProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly count: number;
  /** Undefined for a row that is still on its way. */
  readonly rowAt: (index: number) => Row | undefined;
  /** Told the first and last rows in view, to load them. */
  readonly onRangeChange?: (first: number, last: number) => void;
  readonly sort?: Sort;
  readonly onSort?: (sort: Sort) => void;
  readonly rowHeight?: number;
  /** Without it, the table fills a flex column, such as a growing Panel. */
  readonly maxHeight?: number | string;
  /** The row that has the keyboard's cursor, or -1. It is kept in view. */
  readonly activeIndex?: number;
  readonly rowProps?: (row: Row, index: number) => ComponentProps<"div">;
  /** Names these rows. When they are shown again, it is from where they were left. */
  readonly scrollKey?: string;
  readonly tableRef?: Ref<HTMLDivElement>;
  readonly tableProps?: ComponentProps<"div">;
}

const HEADER_HEIGHT = 34;

const scrollOffsets = new Map<string, number>();

/** A table of any length, which draws only the rows in view. */
export function VirtualTable<Row>(props: VirtualTableProps<Row>): ReactNode {
  const { columns, count, rowAt, onRangeChange, rowHeight = 36, activeIndex = -1 } = props;
  const { scrollKey } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const ref = useMergedRef(scroller, props.tableRef);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
  });
  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const last = items.at(-1)?.index ?? 0;

  useLayoutEffect(() => {
    if (scrollKey) virtualizer.scrollToOffset(scrollOffsets.get(scrollKey) ?? 0);
    return () => {
      if (scrollKey) scrollOffsets.set(scrollKey, virtualizer.scrollOffset ?? 0);
    };
  }, [virtualizer, scrollKey]);
  useEffect(() => onRangeChange?.(first, last), [onRangeChange, first, last]);
  useEffect(() => {
    if (activeIndex >= 0) virtualizer.scrollToIndex(activeIndex);
  }, [virtualizer, activeIndex]);

  const isActiveDrawn = activeIndex >= first && activeIndex <= last;
  return (
    <div
      ref={ref}
      role="grid"
      tabIndex={0}
      aria-label={props.label}
      aria-rowcount={count + 1}
      aria-activedescendant={isActiveDrawn ? `${id}-${activeIndex}` : undefined}
      className={classes.table}
      style={{ maxHeight: props.maxHeight }}
      {...props.tableProps}
    >
      <div role="rowgroup" className={classes.rows} style={{ height: virtualizer.getTotalSize() }}>
        <div
          role="row"
          aria-rowindex={1}
          className={classes.header}
          style={{ height: HEADER_HEIGHT }}
        >
          {columns.map((column) => (
            <HeaderCell key={column.id} column={column} sort={props.sort} onSort={props.onSort} />
          ))}
        </div>
        {items.map(({ index, start }) => {
          const row = rowAt(index);
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role="row"
              aria-rowindex={index + 2}
              data-active={index === activeIndex || undefined}
              className={classes.row}
              style={{ height: rowHeight, top: start }}
              {...(row !== undefined && props.rowProps?.(row, index))}
            >
              {columns.map((column) => (
                <div key={column.id} role="gridcell" {...cellProps(column)}>
                  {row === undefined ? (
                    <div className={classes.pending} />
                  ) : (
                    column.cell(row, index)
                  )}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}

type HeaderCellProps<Row> = { readonly column: Column<Row> } & Pick<
  VirtualTableProps<Row>,
  "sort" | "onSort"
>;

function HeaderCell<Row>({ column, sort, onSort }: HeaderCellProps<Row>): ReactNode {
  const own = sort?.by === column.id ? sort : undefined;
  const Arrow = own?.descending ? ArrowDown : ArrowUp;
  // Of numbers, the largest are wanted first.
  const descending = own ? !own.descending : column.align === "right";
  return (
    <div
      role="columnheader"
      aria-sort={own && (own.descending ? "descending" : "ascending")}
      {...cellProps(column)}
    >
      {column.sortable ? (
        <button type="button" onClick={() => onSort?.({ by: column.id, descending })}>
          {column.header}
          {own && <Arrow size={13} />}
        </button>
      ) : (
        column.header
      )}
    </div>
  );
}

function cellProps<Row>({ width, align, dimmed, hideBelow }: Column<Row>): object {
  return {
    className: classes.cell,
    style: { flex: width ? `0 0 ${width}px` : "1 1 0", textAlign: align },
    "data-dimmed": dimmed,
    "data-hide-below": hideBelow,
  };
}
