import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { parentPath } from "../../../../../shared/paths.ts";
import { emptyTrash } from "../../../lib/files/api.ts";
import { refreshFiles } from "../../../lib/files/queries.ts";
import { explorerLink } from "../../../lib/links.ts";
import { FormDialog, type DialogProps } from "../../../ui/form-dialog.tsx";
import { deleteForGood, describe } from "../operations.ts";
import type { ItemsDialogProps } from "./items-dialog.ts";

export function DeleteDialog({ items, onMoved, onClose }: ItemsDialogProps): ReactNode {
  return (
    <FormDialog
      isDangerous
      title={`Delete ${describe(items)} for good?`}
      submitLabel="Delete for good"
      onSubmit={() => deleteForGood(items).then(() => onMoved(parentPath(items[0].path)))}
      onClose={onClose}
    >
      This cannot be undone.
    </FormDialog>
  );
}

export function EmptyTrashDialog({
  trash,
  onClose,
}: DialogProps & { readonly trash: string }): ReactNode {
  const navigate = useNavigate();
  async function empty(): Promise<void> {
    await emptyTrash();
    await navigate(explorerLink(trash));
    await refreshFiles();
  }
  return (
    <FormDialog
      isDangerous
      title="Empty the trash?"
      submitLabel="Empty the trash"
      onSubmit={empty}
      onClose={onClose}
    >
      Everything in it is deleted for good. This cannot be undone.
    </FormDialog>
  );
}
