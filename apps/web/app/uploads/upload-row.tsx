import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { baseName, parentPath } from "../../../../shared/paths.ts";
import { formatBytes, formatPercent } from "../../lib/format.ts";
import { explorerLink } from "../../lib/links.ts";
import { cancel } from "../../lib/uploads/queue.ts";
import { isSettled, type Upload } from "../../lib/uploads/upload.ts";
import { IconButton } from "../../ui/icon-button.tsx";
import classes from "./tray.module.css";

export function UploadRow({ upload }: { readonly upload: Upload }): ReactNode {
  const { path, state, problem } = upload;
  const name = baseName(path);
  return (
    <li>
      <div className={classes.row}>
        <Link to={explorerLink(state === "done" ? path : parentPath(path))} title={path}>
          {name}
        </Link>
        <span className={classes.note}>{progressOf(upload)}</span>
        {state === "done" && <Check size={16} className={classes.done} aria-label="Uploaded" />}
        {!isSettled(upload) && (
          <IconButton icon={X} size={24} label={`Cancel ${name}`} onClick={() => cancel(upload)} />
        )}
      </div>
      {problem && <p className={classes.problem}>{problem}</p>}
    </li>
  );
}

function progressOf({ state, sent, size }: Upload): string {
  const labels = {
    waiting: "Waiting",
    sending: sent < size ? formatPercent(sent / size) : "Storing",
    reconnecting: "Reconnecting",
    conflict: "Already there",
    failed: "Failed",
    cancelled: "Cancelled",
    done: formatBytes(size),
  };
  return labels[state];
}
