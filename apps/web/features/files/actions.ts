import {
  ArchiveRestore,
  ArrowRightLeft,
  Combine,
  Copy,
  Download,
  FilePen,
  FolderInput,
  KeyRound,
  Layers,
  Pencil,
  Play,
  Trash2,
  UserRound,
  type LucideIcon,
} from "lucide-react";
import { useNavigate } from "react-router";
import { HowdahError } from "../../../../shared/errors.ts";
import type { FileStatus } from "../../../../shared/file-status.ts";
import { isWithin, parentPath } from "../../../../shared/paths.ts";
import { useTrashRoot } from "../../lib/files/queries.ts";
import { formatNumber } from "../../lib/format.ts";
import { explorerLink, launchOnLink } from "../../lib/links.ts";
import { isOnCluster, useServerMode } from "../../lib/place.ts";
import { toastError } from "../../ui/toast.tsx";
import { openDialog, type DialogName } from "./dialogs/host.tsx";
import { download, downloadMerged, moveToTrash, restore } from "./operations.ts";

/** They travel in the launch page's address. */
const MAX_INPUTS = 5000;

export interface FileAction {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly key?: string;
  /** Has a button of its own, beside its place in the menu. */
  readonly isCommon?: boolean;
  readonly isDangerous?: boolean;
  /** Changes nothing, so a read-only server allows it. */
  readonly isHarmless?: boolean;
  readonly run: () => void;
}

/** What can be done with `items`. A page that shows one of them follows it when it goes. */
export function useFileActions(
  items: readonly FileStatus[],
  { follow = false } = {},
): FileAction[] {
  const navigate = useNavigate();
  const trash = useTrashRoot();
  const mode = useServerMode();
  const place = isOnCluster() ? "the embedded store" : mode?.cluster?.uri;
  if (items.length === 0 || !trash) return [];

  const only = items.length === 1 ? items[0] : undefined;
  const onMoved = (path: string): void => {
    if (follow) void navigate(explorerLink(path), { replace: true });
  };
  const attempt = (task: () => Promise<void> | void) => (): void =>
    void Promise.resolve().then(task).catch(toastError);
  const removing = (task: (items: readonly FileStatus[]) => Promise<void>): (() => void) =>
    attempt(() => task(items).then(() => onMoved(parentPath(items[0].path))));
  const ask = (name: DialogName) => (): void => openDialog(name, { items, onMoved });

  // The server deletes for good what is in the trash already, as "select all" in a home would ask.
  const outsideTrash = items.filter(({ path }) => !isWithin(path, trash));
  const inTrash = outsideTrash.length === 0;
  const actions: (FileAction | false)[] = [
    inTrash && { label: "Restore", icon: ArchiveRestore, isCommon: true, run: removing(restore) },
    {
      label: "Run a job on this",
      icon: Play,
      key: "r",
      isHarmless: true,
      isCommon: !inTrash,
      run: attempt(() => navigate(launchLinkOf(items))),
    },
    {
      label: only?.type === "FILE" ? "Download" : "Download as zip",
      icon: Download,
      key: "d",
      isHarmless: true,
      isCommon: true,
      run: attempt(() => download(items)),
    },
    only?.type === "DIRECTORY" && {
      label: "Download parts merged",
      icon: Combine,
      isHarmless: true,
      run: attempt(() => downloadMerged(only.path)),
    },
    only?.type === "FILE" && {
      label: "Edit",
      icon: FilePen,
      key: "e",
      run: attempt(() => navigate(explorerLink(only.path, { view: "edit" }))),
    },
    !!only && {
      label: "Rename",
      icon: Pencil,
      key: "F2",
      isCommon: !inTrash,
      run: ask("RenameDialog"),
    },
    { label: "Move", icon: FolderInput, key: "m", isCommon: !inTrash, run: ask("MoveDialog") },
    { label: "Copy", icon: Copy, key: "c", run: ask("CopyDialog") },
    !!place && {
      label: `Copy to ${place}`,
      icon: ArrowRightLeft,
      run: () => openDialog("CopyAcrossDialog", { items, onMoved, place }),
    },
    { label: "Change permissions", icon: KeyRound, run: ask("PermissionDialog") },
    { label: "Change owner", icon: UserRound, run: ask("OwnerDialog") },
    { label: "Change replication", icon: Layers, run: ask("ReplicationDialog") },
    {
      label: inTrash ? "Delete for good" : "Move to trash",
      icon: Trash2,
      key: "Delete",
      isCommon: true,
      isDangerous: true,
      run: inTrash ? ask("DeleteDialog") : removing(() => moveToTrash(outsideTrash)),
    },
  ];
  return actions
    .filter((action) => action !== false)
    .filter(({ isHarmless }) => isHarmless || !mode?.isReadOnly);
}

export function keysOf(actions: readonly FileAction[]): Record<string, (() => void) | undefined> {
  const keys = Object.fromEntries(actions.flatMap(({ key, run }) => (key ? [[key, run]] : [])));
  // A Mac's keyboard has no Delete.
  return { ...keys, "Mod+Backspace": keys.Delete };
}

function launchLinkOf(items: readonly FileStatus[]): string {
  if (items.length <= MAX_INPUTS) return launchOnLink(items.map(({ path }) => path));
  throw new HowdahError(
    "illegalArgument",
    `Up to ${formatNumber(MAX_INPUTS)} inputs can be chosen one by one. Run the job on their folder, or give it a pattern such as *.txt.`,
  );
}
