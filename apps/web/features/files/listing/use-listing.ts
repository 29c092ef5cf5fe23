import {
  keepPreviousData,
  useQueries,
  useQuery,
  type UseQueryOptions,
} from "@tanstack/react-query";
import { useCallback, useState } from "react";
import type { FolderEntry } from "../../../../../shared/storage-api.ts";
import { MAX_ROWS } from "../../../lib/files/api.ts";
import { FILES } from "../../../lib/files/queries.ts";
import type { Rows, RowSource } from "./sources.ts";

const PAGE_ROWS = 200;
/** Jobs, the shell and other users change folders too. */
const REFRESH_MILLISECONDS = 5000;

/** A folder's rows, of which only those near the view are held. */
export interface Listing {
  readonly key: string;
  /** Undefined until the first answer. */
  readonly count: number | undefined;
  readonly error: Error | null;
  /** A search stopped before it had found everything. */
  readonly isCutShort: boolean;
  readonly rowAt: (index: number) => FolderEntry | undefined;
  /** Both ends are included. It fetches what is not held. */
  readonly rowsBetween: (first: number, last: number) => Promise<FolderEntry[]>;
  readonly onRangeChange: (first: number, last: number) => void;
}

export function useListing(source: RowSource, enabled: boolean): Listing {
  const [firstPage, setFirstPage] = useState(0);
  const [lastPage, setLastPage] = useState(0);
  const pageQuery = (page: number): UseQueryOptions<Rows> => ({
    queryKey: [FILES, "list", source.key, page],
    queryFn: ({ signal }) => source.load(page * PAGE_ROWS, PAGE_ROWS, signal),
    refetchInterval: source.isWhole ? false : REFRESH_MILLISECONDS,
    gcTime: 60_000,
    enabled,
  });

  const top = useQuery({ ...pageQuery(0), placeholderData: keepPreviousData });
  const numbers = source.isWhole
    ? []
    : [...new Set([firstPage, lastPage])].filter((page) => page > 0);
  const others = useQueries({ queries: numbers.map(pageQuery) });

  const rowAt = (index: number): FolderEntry | undefined =>
    top.data?.entries[index] ??
    others[numbers.indexOf(Math.floor(index / PAGE_ROWS))]?.data?.entries[index % PAGE_ROWS];

  return {
    key: source.key,
    count: top.data?.total,
    error: top.error ?? others.find(({ error }) => error)?.error ?? null,
    isCutShort: top.data?.isCutShort ?? false,
    rowAt,
    async rowsBetween(first, last) {
      const held = Array.from({ length: last - first + 1 }, (_, index) => rowAt(first + index));
      if (held.every((row) => row !== undefined)) return held;
      const rows: FolderEntry[] = [];
      for (let offset = first; offset <= last; offset += MAX_ROWS) {
        rows.push(...(await source.load(offset, Math.min(MAX_ROWS, last + 1 - offset))).entries);
      }
      return rows;
    },
    onRangeChange: useCallback((first: number, last: number) => {
      // A little ahead, so that steady scrolling meets no gap.
      setFirstPage(Math.max(0, Math.floor((first - PAGE_ROWS / 4) / PAGE_ROWS)));
      setLastPage(Math.floor((last + PAGE_ROWS / 4) / PAGE_ROWS));
    }, []),
  };
}
