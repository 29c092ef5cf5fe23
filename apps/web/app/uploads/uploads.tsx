import { type ReactNode } from "react";
import { useMatch } from "react-router";
import { useIsReadOnly } from "../../lib/place.ts";
import { useStore } from "../../lib/store.ts";
import { uploads } from "../../lib/uploads/queue.ts";
import { deferred } from "../../ui/deferred.tsx";
import { DropZone } from "./drop-zone.tsx";

const Tray = deferred(async () => (await import("./tray.tsx")).Tray);

export function Uploads(): ReactNode {
  const all = useStore(uploads);
  // Files dropped on the list of jobs are imported there.
  const isJobList = useMatch("/jobhistory");
  const isReadOnly = useIsReadOnly();
  return (
    <>
      {(!isJobList || isReadOnly) && <DropZone />}
      {all.length > 0 && <Tray uploads={all} />}
    </>
  );
}
