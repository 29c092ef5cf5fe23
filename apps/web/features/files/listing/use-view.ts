import { useDebouncedValue } from "@mantine/hooks";
import { FOLDER_SORTS } from "../../../../../shared/storage-api.ts";
import { useTrashRoot } from "../../../lib/files/queries.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";
import type { Sort } from "../../../ui/virtual-table.tsx";
import { folderSource, searchSource, trashSource, type RowSource } from "./sources.ts";

const TYPING_PAUSE_MILLISECONDS = 120;

/** Which rows the address asks for. */
export interface View {
  readonly source: RowSource;
  readonly filter: string;
  readonly isSearch: boolean;
  readonly isTrash: boolean;
  /** Undefined where the rows have an order of their own. */
  readonly sort: Sort | undefined;
  readonly setSort: (sort: Sort) => void;
}

export function useView(path: string): View {
  const [order, setOrder] = useUrlState("sort", "name");
  const [filter] = useDebouncedValue(useUrlState("q")[0].trim(), TYPING_PAUSE_MILLISECONDS);
  const isSearch = useUrlState("view")[0] === "search" && filter !== "";
  const isTrash = useTrashRoot() === path;
  const by = FOLDER_SORTS.find((sort) => sort === order.replace(/^-/, "")) ?? "name";
  const descending = order.startsWith("-");

  const rowsHere = isSearch
    ? searchSource(path, filter)
    : folderSource({ path, filter, sort: by, order: descending ? "desc" : "asc" });
  return {
    source: isTrash ? trashSource : rowsHere,
    filter,
    isSearch,
    isTrash,
    sort: isSearch || isTrash ? undefined : { by, descending },
    setSort: (next) => setOrder(next.descending ? `-${next.by}` : next.by),
  };
}
