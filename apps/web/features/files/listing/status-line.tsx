import { Keyboard } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { isSkippedByJobs, SKIPPED_NAMES } from "../../../lib/files/hidden.ts";
import { formatBytes, formatCount, formatNumber } from "../../../lib/format.ts";
import { useStore } from "../../../lib/store.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { batchProgress } from "../batch.ts";
import { openDialog } from "../dialogs/host.tsx";
import { useKeys } from "../use-keys.ts";
import type { Listing } from "./use-listing.ts";
import classes from "./listing.module.css";

interface StatusLineProps {
  readonly listing: Listing;
  readonly selected: readonly FileStatus[];
  readonly isFiltered: boolean;
}

export function StatusLine({ listing, selected, isFiltered }: StatusLineProps): ReactNode {
  const { count, isCutShort, error } = listing;
  const progress = useStore(batchProgress);
  const showKeys = (): void => openDialog("ShortcutsDialog", {});
  useKeys({ "?": showKeys });

  // Progress redraws this line often, and a selection can be long.
  const aboutSelected = useMemo(() => describeSelected(selected), [selected]);
  const parts = [
    count !== undefined &&
      (isFiltered ? formatCount(count, "match", "matches") : formatCount(count, "item")),
    isCutShort && "There may be more: type more of the name, or search a smaller folder",
    ...aboutSelected,
    progress && `Working: ${formatNumber(progress.done)} of ${formatNumber(progress.total)}`,
    count !== undefined && error?.message,
  ];
  return (
    <div className={classes.status}>
      <output>{parts.filter(Boolean).join(" · ")}</output>
      <IconButton
        icon={Keyboard}
        size={24}
        visibleFrom="sm"
        label="Keyboard shortcuts"
        onClick={showKeys}
      />
    </div>
  );
}

function describeSelected(selected: readonly FileStatus[]): (string | false)[] {
  const files = selected.filter(({ type }) => type === "FILE");
  const bytes = files.reduce((sum, { length }) => sum + length, 0);
  return [
    files.length > 0 && `${formatBytes(bytes)} in ${formatCount(files.length, "selected file")}`,
    selected.some(({ path }) => isSkippedByJobs(path)) && SKIPPED_NAMES,
  ];
}
