import { useQuery } from "@tanstack/react-query";
import { Asterisk, X } from "lucide-react";
import type { ReactNode } from "react";
import { isErrorKind } from "../../../../../shared/errors.ts";
import { hasWildcard, unescapeGlob } from "../../../../../shared/glob-pattern.ts";
import { listFolder } from "../../../lib/files/api.ts";
import { typedPath } from "../../../lib/files/completion.ts";
import { isSkippedByJobs, SKIPPED_NAMES } from "../../../lib/files/hidden.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { formatBytes } from "../../../lib/format.ts";
import { FileIcon } from "../../../ui/file-icon.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import classes from "./form.module.css";

interface InputRowProps {
  readonly input: string;
  readonly home: string;
  readonly isSideFile?: boolean;
  readonly action?: ReactNode;
  readonly onRemove: () => void;
}

export function InputRow({ input, home, isSideFile, action, onRemove }: InputRowProps): ReactNode {
  const path = plainPath(input, home);
  const { data: status, error } = useQuery({
    queryKey: [FILES, "input", path],
    queryFn: async ({ signal }) => (await listFolder({ path: path!, limit: 1 }, signal)).status,
    enabled: path !== undefined,
  });
  const problem = isErrorKind(error, "fileNotFound")
    ? "Nothing is at this path."
    : !isSideFile &&
      isSkippedByJobs(input) &&
      `${SKIPPED_NAMES}, as on Hadoop. Rename it to have it read.`;
  return (
    <li>
      <div className={classes.input}>
        {path ? <FileIcon status={status ?? { path, type: "FILE" }} /> : <Asterisk size={17} />}
        <span className={classes.path}>{path ?? input}</span>
        <span className={classes.note}>
          {path ? status?.totalLength !== undefined && formatBytes(status.totalLength) : "Pattern"}
        </span>
        <IconButton icon={X} size={24} label={`Remove ${path ?? input}`} onClick={onRemove} />
      </div>
      {problem && <p className={classes.problem}>{problem}</p>}
      {action && <p className={classes.problem}>{action}</p>}
    </li>
  );
}

/** Undefined for a pattern. One that is malformed is explained when the job is launched. */
function plainPath(input: string, home: string): string | undefined {
  try {
    return hasWildcard(input) ? undefined : typedPath(unescapeGlob(input), home);
  } catch {
    return undefined;
  }
}
