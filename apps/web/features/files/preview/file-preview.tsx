import { Button } from "@mantine/core";
import { File } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import type { Preview } from "../../../../../shared/preview.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";
import { Panel } from "../../../ui/page.tsx";
import { ScrollRegion } from "../../../ui/scroll-region.tsx";
import { Empty, ErrorState, Loading, Notice } from "../../../ui/states.tsx";
import { usePreview } from "./api.ts";
import { HexView } from "./hex-view.tsx";
import { ImageView } from "./image-view.tsx";
import { Pager } from "./pager.tsx";
import { RowFollower } from "./row-follower.tsx";
import { TableView } from "./table-view.tsx";
import { TextView } from "./text-view.tsx";
import { Toolbar } from "./toolbar.tsx";
import classes from "./preview.module.css";

interface FilePreviewProps {
  readonly file: FileStatus;
}

export function FilePreview({ file }: FilePreviewProps): ReactNode {
  return (
    <Panel flush grow>
      {file.length === 0 ? (
        <Empty icon={File} title="This file is empty" />
      ) : (
        <Pages key={file.path} file={file} />
      )}
    </Panel>
  );
}

function Pages({ file }: FilePreviewProps): ReactNode {
  const { data: preview, error, refetch, isPlaceholderData } = usePreview(file);
  const [params] = useSearchParams();
  if (!preview) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  const { content, extent } = preview;
  const showEnd = (element: HTMLElement | null): void => {
    if (!element || element.dataset.placed) return;
    element.dataset.placed = "true";
    if (params.has("before")) element.scrollTop = element.scrollHeight;
  };
  return (
    <>
      <Toolbar preview={preview} />
      <Notices preview={preview} />
      <ScrollRegion
        key={`${content.view} ${extent.origin} ${extent.start}`}
        ref={showEnd}
        label="File content"
        aria-busy={isPlaceholderData}
        className={classes.content}
      >
        <RowFollower file={file} preview={preview}>
          <Content file={file} preview={preview} />
        </RowFollower>
      </ScrollRegion>
      {content.view !== "image" && <Pager extent={extent} fileLength={file.length} />}
    </>
  );
}

function Content({ file, preview }: FilePreviewProps & { readonly preview: Preview }): ReactNode {
  const { content, extent } = preview;
  switch (content.view) {
    case "image":
      return <ImageView file={file} />;
    case "hex":
      return <HexView hex={content.hex} start={extent.start} />;
    case "table":
      return <TableView table={content} extent={extent} />;
    default:
      return <TextView text={content.text} isJson={content.view === "json"} extent={extent} />;
  }
}

function Notices({ preview }: { readonly preview: Preview }): ReactNode {
  const { problem, encoding, likelyEncoding } = preview;
  const [, setEncoding] = useUrlState("encoding");
  if (!problem && !likelyEncoding) return null;
  return (
    <div className={classes.notices}>
      {problem && <Notice tone="warning">{problem}</Notice>}
      {likelyEncoding && (
        <Notice
          tone="warning"
          action={
            <Button variant="default" size="compact-sm" onClick={() => setEncoding(likelyEncoding)}>
              Try {likelyEncoding.toUpperCase()}
            </Button>
          }
        >
          Some bytes here are not {encoding?.toUpperCase()}.
        </Notice>
      )}
    </div>
  );
}
