import { useRef, useState, type MouseEvent, type ReactNode } from "react";
import { useNavigate } from "react-router";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { explorerLink } from "../../../lib/links.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { VirtualTable, type Sort } from "../../../ui/virtual-table.tsx";
import type { FileAction } from "../actions.ts";
import { ContextMenu, type Point } from "../components/action-controls.tsx";
import { dragSource, dropTarget } from "../dragging.ts";
import { useKeys } from "../use-keys.ts";
import { fileColumns } from "./columns.tsx";
import type { Listing } from "./use-listing.ts";
import type { Selection } from "./use-selection.ts";

const ROW_HEIGHT = 36;

interface FileTableProps {
  readonly folder: string;
  readonly listing: Listing;
  readonly selection: Selection;
  readonly actions: readonly FileAction[];
  readonly isTrash: boolean;
  /** Undefined where the rows have an order of their own. */
  readonly sort: Sort | undefined;
  readonly onSort: (sort: Sort) => void;
}

export function FileTable(props: FileTableProps): ReactNode {
  const { folder, isTrash, listing, selection, actions, sort, onSort } = props;
  const { count = 0, rowAt } = listing;
  const { cursor } = selection;
  const navigate = useNavigate();
  const isReadOnly = useIsReadOnly();
  const table = useRef<HTMLDivElement>(null);
  const [menuAt, setMenuAt] = useState<Point>();

  function open(row: FileStatus | undefined): void {
    if (row) void navigate(explorerLink(row.path));
  }

  function openMenu(index: number, at: Point): void {
    if (!selection.has(rowAt(index)?.path ?? "")) selection.select(index, "only");
    setMenuAt(at);
  }

  function openMenuAtCursor(): void {
    const box = table.current?.querySelector("[data-active] a")?.getBoundingClientRect();
    if (box) return openMenu(cursor, { x: box.left, y: box.bottom });
    // "Select all" needs no cursor, and scrolling may have taken its row away.
    const { left, top } = table.current!.getBoundingClientRect();
    if (actions.length > 0) setMenuAt({ x: left + ROW_HEIGHT, y: top + 2 * ROW_HEIGHT });
  }

  function goTo(index: number, { ctrlKey, metaKey, shiftKey }: KeyboardEvent): void {
    const target = Math.max(0, Math.min(count - 1, index));
    table.current?.focus();
    if (ctrlKey || metaKey) selection.moveCursor(target);
    else selection.select(target, shiftKey ? "extend" : "only");
  }

  const pageRows = (): number => Math.floor(table.current!.clientHeight / ROW_HEIGHT) - 2;
  const toggle = (): void => selection.select(Math.max(cursor, 0), "toggle");
  useKeys({
    ArrowDown: (event) => goTo(cursor + 1, event),
    ArrowUp: (event) => goTo(cursor - 1, event),
    "Mod+ArrowDown": (event) => goTo(cursor + 1, event),
    "Mod+ArrowUp": (event) => goTo(cursor - 1, event),
    PageDown: (event) => goTo(cursor + pageRows(), event),
    PageUp: (event) => goTo(cursor - pageRows(), event),
    Home: (event) => goTo(0, event),
    End: (event) => goTo(count, event),
    " ": toggle,
    "Mod+ ": toggle,
    "Mod+a": selection.selectAll,
    Escape: selection.clear,
    Enter: () => open(rowAt(cursor)),
    ContextMenu: openMenuAtCursor,
    ".": openMenuAtCursor,
  });

  return (
    <>
      <VirtualTable
        label="Files"
        columns={fileColumns({ folder, isTrash, isSortable: !!sort, count, selection, openMenu })}
        count={count}
        rowAt={rowAt}
        rowHeight={ROW_HEIGHT}
        onRangeChange={listing.onRangeChange}
        sort={sort}
        onSort={onSort}
        activeIndex={cursor}
        scrollKey={listing.key}
        tableRef={table}
        tableProps={{ "aria-multiselectable": true }}
        rowProps={(row, index) => ({
          "aria-selected": selection.has(row.path),
          onClick(event) {
            table.current?.focus({ preventScroll: true });
            if (isOnControl(event)) return;
            const isToggle = event.ctrlKey || event.metaKey;
            selection.select(index, event.shiftKey ? "extend" : isToggle ? "toggle" : "only");
          },
          onDoubleClick: (event) => isOnControl(event) || open(row),
          onContextMenu(event) {
            event.preventDefault();
            openMenu(index, { x: event.clientX, y: event.clientY });
          },
          ...(!isReadOnly && dragSource(() => (selection.has(row.path) ? selection.items : [row]))),
          ...(row.type === "DIRECTORY" && dropTarget(row.path)),
        })}
      />
      {menuAt && actions.length > 0 && (
        <ContextMenu
          key={`${menuAt.x},${menuAt.y}`}
          at={menuAt}
          actions={actions}
          onClose={() => {
            setMenuAt(undefined);
            table.current?.focus({ preventScroll: true });
          }}
        />
      )}
    </>
  );
}

function isOnControl(event: MouseEvent): boolean {
  return (event.target as Element).closest("a, button, input") !== null;
}
