import { Button } from "@mantine/core";
import { FolderSearch } from "lucide-react";
import { type ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { baseName, isWithin, joinPath, parentPath } from "../../../../shared/paths.ts";
import { useHome, useStatus, useTrashRoot } from "../../lib/files/queries.ts";
import { explorerLink } from "../../lib/links.ts";
import { useDropFolder } from "../../lib/uploads/drop-folder.ts";
import { deferred } from "../../ui/deferred.tsx";
import { Panel } from "../../ui/page.tsx";
import { Empty, ErrorState, Loading } from "../../ui/states.tsx";
import { ExplorerFrame } from "./components/explorer-frame.tsx";
import { DialogHost } from "./dialogs/host.tsx";
import { FolderView } from "./listing/folder-view.tsx";
import { useListing } from "./listing/use-listing.ts";
import { useView } from "./listing/use-view.ts";

const FileView = deferred(async () => (await import("./file/file-view.tsx")).FileView);

export function ExplorerPage(): ReactNode {
  const path = pathOf(useLocation().pathname);
  return (
    <>
      <Entry key={path} path={path} />
      <DialogHost />
    </>
  );
}

function Entry({ path }: { readonly path: string }): ReactNode {
  const { data: status, error, refetch } = useStatus(path);
  // Asked for beside the status, not after it.
  const view = useView(path);
  const listing = useListing(view.source, status?.type !== "FILE");
  const home = useHome().data;
  const trash = useTrashRoot();
  useDropFolder(status?.type === "FILE" ? parentPath(path) : path);

  const framed = (content: ReactNode): ReactNode => (
    <ExplorerFrame path={path}>
      <Panel grow flush>
        {content}
      </Panel>
    </ExplorerFrame>
  );
  if (status?.type === "FILE") {
    return <FileView file={status} fallback={framed(<Loading />)} />;
  }
  // These two are made by the first thing that is put in them.
  if (status || (status === null && (path === home || path === trash)))
    return <FolderView path={path} view={view} listing={listing} />;
  if (error) return framed(<ErrorState error={error} onRetry={refetch} />);
  return framed(
    status === null && home && trash ? <Missing path={path} home={home} /> : <Loading />,
  );
}

function Missing({ path, home }: { readonly path: string; readonly home: string }): ReactNode {
  const above = isWithin(home, path) ? "/" : parentPath(path);
  return (
    <Empty
      icon={FolderSearch}
      title={`There is no “${baseName(path)}” here`}
      action={
        <Button component={Link} to={explorerLink(above)} variant="default">
          Go to the folder above
        </Button>
      }
    >
      It may have been moved, or be in the trash. Dropping files here makes a folder of this name.
    </Empty>
  );
}

/** The router's own decoding would turn a `%2F` in a name into a slash. */
function pathOf(pathname: string): string {
  // An address that was typed may have a bare `%`.
  return joinPath(
    pathname.slice("/explorer".length).replace(/(%[\da-f]{2})+/gi, decodeURIComponent),
  );
}
