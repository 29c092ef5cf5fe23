import { lazy, Suspense, type ReactNode } from "react";
import { useMatch } from "react-router";
import { useStore } from "../../lib/store.ts";
import { uploads } from "../../lib/uploads/queue.ts";
import { DropZone } from "./drop-zone.tsx";

const Tray = lazy(async () => ({ default: (await import("./tray.tsx")).Tray }));

export function Uploads(): ReactNode {
  const all = useStore(uploads);
  // Files dropped on the list of jobs are imported there.
  const isJobList = useMatch("/jobhistory");
  return (
    <>
      {!isJobList && <DropZone />}
      <Suspense>{all.length > 0 && <Tray uploads={all} />}</Suspense>
    </>
  );
}
