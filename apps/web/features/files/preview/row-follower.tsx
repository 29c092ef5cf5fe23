import { useState, type PointerEvent, type ReactNode } from "react";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { baseName, parentPath } from "../../../../../shared/paths.ts";
import type { Preview } from "../../../../../shared/preview.ts";
import { FollowLink } from "../../../ui/follow-link.tsx";
import { useMadeBy } from "../use-made-by.ts";
import { linesOf } from "./text-view.tsx";
import classes from "./preview.module.css";

interface RowFollowerProps {
  readonly file: FileStatus;
  readonly preview: Preview;
  readonly children: ReactNode;
}

/** In a job's output, offers to follow the row under the pointer. One link serves thousands of rows. */
export function RowFollower({ file, preview, children }: RowFollowerProps): ReactNode {
  const job = useMadeBy(parentPath(file.path));
  const [row, setRow] = useState<{ text: string; top: number; height: number }>();
  const { content, format } = preview;
  if (content.view !== "text" && content.view !== "table") return children;

  const point = ({ target, currentTarget }: PointerEvent): void => {
    const element = (target as Element).closest(`tbody > tr, .${classes.text} > div`);
    if (!element || !job || job.importedFrom || job.cluster) return;
    const index = [...element.parentElement!.children].indexOf(element);
    const text =
      content.view === "table"
        ? content.rows[index].join(format[0] === "CSV" ? "," : "\t")
        : linesOf(content.text)[index];
    const { top, height } = element.getBoundingClientRect();
    setRow({ text, height, top: top - currentTarget.getBoundingClientRect().top });
  };
  return (
    <div className={classes.followed} onPointerOver={point}>
      {children}
      {job && row && (
        <span className={classes.follower} style={{ top: row.top, height: row.height }}>
          <FollowLink job={job.id} text={row.text} file={baseName(file.path)} />
        </span>
      )}
    </div>
  );
}
