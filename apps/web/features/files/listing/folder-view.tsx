import { useDebouncedValue } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { isWithin, parentPath } from "../../../../../shared/paths.ts";
import { FOLDER_SORTS } from "../../../../../shared/storage-api.ts";
import { refreshFiles, useStatus, useTrashRoot } from "../../../lib/files/queries.ts";
import { explorerLink } from "../../../lib/links.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";
import { Panel } from "../../../ui/page.tsx";
import { ErrorState, Loading } from "../../../ui/states.tsx";
import { keysOf, useFileActions } from "../actions.ts";
import { ExplorerFrame } from "../components/explorer-frame.tsx";
import { MadeBy } from "../components/made-by.tsx";
import { useKeys } from "../use-keys.ts";
import { EmptyFolder } from "./empty-folder.tsx";
import { FileTable } from "./file-table.tsx";
import { FolderButtons } from "./folder-buttons.tsx";
import { folderSource, searchSource, trashSource } from "./sources.ts";
import { StatusLine } from "./status-line.tsx";
import { Toolbar } from "./toolbar.tsx";
import { TrashNotice } from "./trash-notice.tsx";
import { useListing } from "./use-listing.ts";
import { useSelection } from "./use-selection.ts";

const TYPING_PAUSE_MILLISECONDS = 120;

export function FolderView({ path }: { readonly path: string }): ReactNode {
  const navigate = useNavigate();
  const trash = useTrashRoot();
  const [order, setOrder] = useUrlState("sort", "name");
  const [filter] = useDebouncedValue(useUrlState("q")[0].trim(), TYPING_PAUSE_MILLISECONDS);
  const isSearch = useUrlState("view")[0] === "search" && filter !== "";
  const isTrash = path === trash;
  const by = FOLDER_SORTS.find((sort) => sort === order.replace(/^-/, "")) ?? "name";
  const descending = order.startsWith("-");

  const rowsHere = isSearch
    ? searchSource(path, filter)
    : folderSource({ path, filter, sort: by, order: descending ? "desc" : "asc" });
  const source = isTrash ? trashSource : rowsHere;
  const listing = useListing(source);
  const selection = useSelection(listing);
  const actions = useFileActions(selection.items);
  const self = useStatus(path).data;
  const ownActions = useFileActions(self && path !== "/" && !isTrash ? [self] : [], {
    follow: true,
  });
  const goUp = (): unknown => navigate(explorerLink(parentPath(path)));
  useKeys({ ...keysOf(actions), Backspace: goUp, "Alt+ArrowUp": goUp });

  function content(): ReactNode {
    if (listing.count === undefined)
      return listing.error ? (
        <ErrorState error={listing.error} onRetry={refreshFiles} />
      ) : (
        <Loading />
      );
    if (listing.count === 0) return <EmptyFolder path={path} filter={filter} isSearch={isSearch} />;
    return (
      <FileTable
        folder={path}
        listing={listing}
        selection={selection}
        actions={actions}
        isTrash={isTrash}
        sort={isSearch || isTrash ? undefined : { by, descending }}
        onSort={(next) => setOrder(next.descending ? `-${next.by}` : next.by)}
      />
    );
  }

  const inTrash = trash !== undefined && isWithin(path, trash);
  return (
    <ExplorerFrame
      path={path}
      actions={
        !inTrash && (
          <FolderButtons
            path={path}
            trash={trash}
            selectionActions={actions}
            isEmpty={listing.count === 0}
          />
        )
      }
    >
      {inTrash ? <TrashNotice trash={trash} /> : <MadeBy folder={path} />}
      <Panel grow flush>
        <Toolbar
          canFilter={!isTrash}
          selection={selection}
          actions={actions}
          folderActions={ownActions}
        />
        {content()}
        <StatusLine listing={listing} selected={selection.items} isFiltered={filter !== ""} />
      </Panel>
    </ExplorerFrame>
  );
}
