import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { toastError } from "../../../ui/toast.tsx";
import { batchProgress } from "../batch.ts";
import type { Listing } from "./use-listing.ts";

/** Only that row; that row as well, or no longer; or all from the anchor to it. */
export type SelectMode = "only" | "toggle" | "extend";

export interface Selection {
  readonly items: readonly FileStatus[];
  /** The row that the keyboard is on, or -1. */
  readonly cursor: number;
  readonly has: (path: string) => boolean;
  readonly select: (index: number, mode: SelectMode) => void;
  readonly moveCursor: (index: number) => void;
  readonly selectAll: () => void;
  readonly clear: () => void;
}

type Chosen = ReadonlyMap<string, FileStatus>;

const NOTHING: Chosen = new Map();

/** A selection belongs to one order and filter, so that nothing out of sight is acted on. */
export function useSelection(listing: Listing): Selection {
  const [chosen, setChosen] = useState(NOTHING);
  const [cursor, moveCursor] = useState(-1);
  const anchor = useRef(0);
  const latestRequest = useRef(0);

  function clear(): void {
    latestRequest.current++;
    setChosen(NOTHING);
  }

  function selectRange(first: number, last: number): void {
    const request = ++latestRequest.current;
    const choose = (rows: FileStatus[]): void => {
      if (request === latestRequest.current) setChosen(new Map(rows.map((row) => [row.path, row])));
    };
    const row = first === last ? listing.rowAt(first) : undefined;
    choose(row ? [row] : []);
    if (!row) listing.rowsBetween(first, last).then(choose, toastError);
  }

  function select(index: number, mode: SelectMode): void {
    moveCursor(index);
    if (mode !== "extend" || cursor < 0) anchor.current = index;
    const row = listing.rowAt(index);
    if (mode !== "toggle") {
      selectRange(Math.min(anchor.current, index), Math.max(anchor.current, index));
    } else if (row) {
      const next = new Map(chosen);
      setChosen(next.delete(row.path) ? next : next.set(row.path, row));
    }
  }

  // What was selected is out of date once it has been changed.
  const forget = useEffectEvent(clear);
  useEffect(() => batchProgress.subscribe(() => batchProgress.get() || forget()), []);
  useEffect(
    () => () => {
      forget();
      moveCursor(-1);
    },
    [listing.key],
  );

  const count = listing.count ?? 0;
  return {
    items: useMemo(() => [...chosen.values()], [chosen]),
    cursor: Math.min(cursor, count - 1),
    has: (path) => chosen.has(path),
    select,
    moveCursor,
    selectAll: () => count > 0 && selectRange(0, count - 1),
    clear,
  };
}
