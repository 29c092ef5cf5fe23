import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { isWithin, parentPath } from "../../../../../shared/paths.ts";
import { refreshFiles, useStatus, useTrashRoot } from "../../../lib/files/queries.ts";
import { explorerLink } from "../../../lib/links.ts";
import { Panel } from "../../../ui/page.tsx";
import { ErrorState, Loading } from "../../../ui/states.tsx";
import { keysOf, useFileActions } from "../actions.ts";
import { ExplorerFrame } from "../components/explorer-frame.tsx";
import { MadeBy } from "../components/made-by.tsx";
import { useKeys } from "../use-keys.ts";
import { EmptyFolder } from "./empty-folder.tsx";
import { FileTable } from "./file-table.tsx";
import { FolderButtons } from "./folder-buttons.tsx";
import { StatusLine } from "./status-line.tsx";
import { Toolbar } from "./toolbar.tsx";
import { TrashNotice } from "./trash-notice.tsx";
import type { Listing } from "./use-listing.ts";
import { useSelection } from "./use-selection.ts";
import type { View } from "./use-view.ts";

interface FolderViewProps {
  readonly path: string;
  readonly view: View;
  readonly listing: Listing;
}

export function FolderView({ path, view, listing }: FolderViewProps): ReactNode {
  const navigate = useNavigate();
  const trash = useTrashRoot();
  const { filter, isSearch, isTrash } = view;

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
        sort={view.sort}
        onSort={view.setSort}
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
