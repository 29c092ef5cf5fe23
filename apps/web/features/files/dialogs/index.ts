// The dialogs are fetched together, the first time that one is opened.
export { DeleteDialog, EmptyTrashDialog } from "./delete-dialogs.tsx";
export { CopyAcrossDialog } from "./copy-across-dialog.tsx";
export { CopyDialog, MoveDialog } from "./destination-dialogs.tsx";
export { NewFileDialog, NewFolderDialog, RenameDialog } from "./name-dialogs.tsx";
export { OwnerDialog, ReplicationDialog } from "./attribute-dialogs.tsx";
export { PermissionDialog } from "./permission-dialog.tsx";
export { ShortcutsDialog } from "./shortcuts-dialog.tsx";
