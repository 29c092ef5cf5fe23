import { TextInput } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { joinPath, parentPath } from "../../../../../shared/paths.ts";
import { FormDialog } from "../../../ui/form-dialog.tsx";
import { copyAcross, describe } from "../operations.ts";
import type { ItemsDialogProps } from "./items-dialog.ts";

interface CopyAcrossProps extends ItemsDialogProps {
  /** The other file system's name. */
  readonly place: string;
}

export function CopyAcrossDialog({ items, place, onClose }: CopyAcrossProps): ReactNode {
  const [folder, setFolder] = useState(parentPath(items[0].path));
  const isValid = folder.startsWith("/");
  return (
    <FormDialog
      title={`Copy ${describe(items)} to ${place}`}
      submitLabel="Copy"
      isValid={isValid}
      onSubmit={() => copyAcross(items, joinPath(folder), place)}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="To the folder"
        description="It is made if it is missing. Nothing there is overwritten."
        value={folder}
        error={!isValid && "Give the whole path, starting with /."}
        onChange={(event) => setFolder(event.target.value)}
      />
    </FormDialog>
  );
}
