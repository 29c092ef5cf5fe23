import { Button, Progress } from "@mantine/core";
import { useDidUpdate, useWindowEvent } from "@mantine/hooks";
import { ChevronDown, ChevronUp, Play, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { formatBytes, formatCount, formatDuration, formatNumber } from "../../lib/format.ts";
import { launchOnLink } from "../../lib/links.ts";
import { cancel, clearUploads } from "../../lib/uploads/queue.ts";
import {
  arrivedPaths,
  isMoving,
  isSettled,
  type Upload,
  type UploadState,
} from "../../lib/uploads/upload.ts";
import { IconButton } from "../../ui/icon-button.tsx";
import { ConflictQuestion, FailureQuestion } from "./questions.tsx";
import { UploadRow } from "./upload-row.tsx";
import { useSpeed } from "./use-speed.ts";
import classes from "./tray.module.css";

const MAX_ROWS = 40;
const ROW_ORDER: UploadState[] = [
  "conflict",
  "failed",
  "reconnecting",
  "sending",
  "waiting",
  "done",
  "cancelled",
];

export function Tray({ uploads }: { readonly uploads: readonly Upload[] }): ReactNode {
  const [isOpen, setOpen] = useState(true);
  const { pathname } = useLocation();
  const inState = (wanted: UploadState): Upload[] =>
    uploads.filter(({ state }) => state === wanted);
  const isBusy = uploads.some(isMoving);
  const isOver = uploads.every(isSettled);
  const arrived = isOver ? arrivedPaths(uploads) : [];

  useWindowEvent("beforeunload", (event) => isBusy && event.preventDefault());
  useDidUpdate(() => {
    if (isOver) clearUploads();
  }, [pathname]);

  return (
    <section aria-label="Uploads" className={classes.tray}>
      <div className={classes.top}>
        <output>{headline(uploads)}</output>
        {isBusy && (
          <Button variant="subtle" size="compact-sm" onClick={() => uploads.forEach(cancel)}>
            Cancel all
          </Button>
        )}
        <IconButton
          icon={isOpen ? ChevronDown : ChevronUp}
          label={isOpen ? "Hide the list" : "Show the list"}
          onClick={() => setOpen(!isOpen)}
        />
        {!isBusy && <IconButton icon={X} label="Close uploads" onClick={clearUploads} />}
      </div>
      {isBusy && (
        <TotalProgress
          uploads={uploads.filter((each) => isMoving(each) || each.state === "done")}
        />
      )}
      <ConflictQuestion conflicts={inState("conflict")} />
      <FailureQuestion failures={inState("failed")} />
      {isOpen && (
        <ul className={classes.list}>
          {ROW_ORDER.flatMap(inState)
            .slice(0, MAX_ROWS)
            .map((upload) => (
              <UploadRow key={upload.id} upload={upload} />
            ))}
          {uploads.length > MAX_ROWS && (
            <li className={classes.note}>and {formatNumber(uploads.length - MAX_ROWS)} more</li>
          )}
        </ul>
      )}
      {arrived.length > 0 && pathname !== "/launch" && (
        <Button
          component={Link}
          to={launchOnLink(arrived)}
          m={12}
          flex="none"
          leftSection={<Play size={15} />}
        >
          Run a job on {arrived.length === 1 ? "this" : "these"}
        </Button>
      )}
    </section>
  );
}

function headline(uploads: readonly Upload[]): string {
  const wanted = uploads.filter(({ state }) => state !== "cancelled");
  const done = wanted.filter(({ state }) => state === "done").length;
  if (wanted.length === 0) return "Nothing was uploaded";
  if (wanted.some(({ state }) => state === "reconnecting")) return "Connection lost. Reconnecting…";
  const share = done < wanted.length ? `${formatNumber(done)} of ` : "";
  return `${share}${formatCount(wanted.length, "file")} uploaded`;
}

function TotalProgress({ uploads }: { readonly uploads: readonly Upload[] }): ReactNode {
  const sent = uploads.reduce((sum, upload) => sum + upload.sent, 0);
  const size = uploads.reduce((sum, upload) => sum + upload.size, 0);
  const speed = useSpeed(sent);
  return (
    <div className={classes.total}>
      <Progress aria-label="All uploads" size="sm" value={size > 0 ? (100 * sent) / size : 0} />
      <span className={classes.note}>
        {formatBytes(sent)} of {formatBytes(size)}
        {speed > 0 &&
          ` · ${formatBytes(speed)}/s · ${formatDuration(Math.max(1, Math.ceil((size - sent) / speed)) * 1000)} left`}
      </span>
    </div>
  );
}
