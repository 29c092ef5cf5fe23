import { HardDrive, TextCursorInput } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link } from "react-router";
import { joinPath, splitPath } from "../../../../../shared/paths.ts";
import { explorerLink } from "../../../lib/links.ts";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { deferred } from "../../../ui/deferred.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { dropTarget } from "../dragging.ts";
import { useKeys } from "../use-keys.ts";
import classes from "./path-bar.module.css";

const PathBox = deferred(async () => (await import("./path-box.tsx")).PathBox);

export function PathBar({ path }: { readonly path: string }): ReactNode {
  const [isTyping, setTyping] = useState(false);
  useKeys({ g: () => setTyping(true) });
  const names = splitPath(path);

  const crumbs = (
    <nav aria-label="Path" className={classes.bar}>
      <ol>
        {["", ...names].map((name, depth) => {
          const target = joinPath(...names.slice(0, depth));
          const isCurrent = depth === names.length;
          return (
            <li key={target}>
              <Link
                to={explorerLink(target)}
                aria-label={name ? undefined : "Root folder"}
                aria-current={isCurrent ? "page" : undefined}
                draggable={false}
                {...(!isCurrent && dropTarget(target))}
              >
                {name || <HardDrive size={18} />}
              </Link>
            </li>
          );
        })}
      </ol>
      <IconButton icon={TextCursorInput} label="Type a path" onClick={() => setTyping(true)} />
      <CopyButton text={path} label="Copy the path" />
    </nav>
  );
  if (!isTyping) return crumbs;
  return <PathBox path={path} fallback={crumbs} onClose={() => setTyping(false)} />;
}
