import { useWindowEvent } from "@mantine/hooks";
import { Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useHome } from "../../lib/files/queries.ts";
import { useIsReadOnly } from "../../lib/place.ts";
import { useStore } from "../../lib/store.ts";
import { dropFolder, folderUnder } from "../../lib/uploads/drop-folder.ts";
import { fromDrop } from "../../lib/uploads/picked-files.ts";
import { startUploads } from "../../lib/uploads/queue.ts";
import { READ_ONLY } from "../../ui/change-button.tsx";
import { toastError, toastWhile } from "../../ui/toast.tsx";
import classes from "./drop-zone.module.css";

/** Uploads what is dropped anywhere in the window, unless a page takes the drop for itself. */
export function DropZone(): ReactNode {
  const home = useHome().data;
  const pageFolder = useStore(dropFolder) ?? home;
  const isReadOnly = useIsReadOnly();
  const [target, setTarget] = useState<string>();

  function claim(event: DragEvent): string | undefined {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return undefined;
    event.preventDefault();
    return folderUnder(event.target) ?? pageFolder;
  }

  useWindowEvent("dragover", (event) => setTarget(claim(event)));
  useWindowEvent("dragleave", (event) => event.relatedTarget || setTarget(undefined));
  useWindowEvent("drop", (event) => {
    setTarget(undefined);
    const folder = claim(event);
    if (!folder || isReadOnly) return;
    const queued = fromDrop(event.dataTransfer!).then((picked) => startUploads(folder, picked));
    toastWhile("Reading what you dropped…", queued).catch(toastError);
  });

  return (
    target && (
      <div className={classes.zone}>
        <p>
          <Upload size={18} />
          {isReadOnly ? (
            READ_ONLY
          ) : (
            <span>
              Drop to upload to <strong>{target}</strong>
            </span>
          )}
        </p>
      </div>
    )
  );
}
