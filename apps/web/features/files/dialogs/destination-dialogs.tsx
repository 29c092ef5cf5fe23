import { CornerLeftUp } from "lucide-react";
import { useState, type ReactNode } from "react";
import { baseName, isWithin, joinPath, parentPath } from "../../../../../shared/paths.ts";
import { makeFolder } from "../../../lib/files/api.ts";
import { typedPath } from "../../../lib/files/completion.ts";
import { useStatus } from "../../../lib/files/queries.ts";
import { FormDialog } from "../../../ui/form-dialog.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { PathInput } from "../../../ui/path-input.tsx";
import { copyInto, describe, moveInto } from "../operations.ts";
import type { ItemsDialogProps } from "./items-dialog.ts";

export function MoveDialog(props: ItemsDialogProps): ReactNode {
  const { items, onMoved } = props;
  const move = (folder: string): Promise<void> =>
    moveInto(items, folder).then(() => onMoved(joinPath(folder, baseName(items[0].path))));
  return <DestinationDialog {...props} verb="Move" apply={move} />;
}

export function CopyDialog(props: ItemsDialogProps): ReactNode {
  return (
    <DestinationDialog {...props} verb="Copy" apply={(folder) => copyInto(props.items, folder)} />
  );
}

interface DestinationDialogProps extends ItemsDialogProps {
  readonly verb: "Move" | "Copy";
  readonly apply: (folder: string) => Promise<void>;
}

function DestinationDialog({ items, verb, apply, onClose }: DestinationDialogProps): ReactNode {
  const origin = parentPath(items[0].path);
  const [text, setText] = useState(withSlash(origin));
  const folder = typedPath(text, origin);
  const isNew = useStatus(folder).data === null;
  const isInside = items.some(({ path }) => isWithin(folder, path));
  const staysPut = verb === "Move" && items.every(({ path }) => parentPath(path) === folder);

  return (
    <FormDialog
      title={`${verb} ${describe(items)}`}
      submitLabel={isNew ? `${verb} to a new folder` : `${verb} here`}
      isValid={!isInside && !staysPut}
      onSubmit={() => makeFolder(folder).then(() => apply(folder))}
      onClose={onClose}
    >
      <PathInput
        browse
        foldersOnly
        label="To the folder"
        data-autofocus
        base={origin}
        value={text}
        error={isInside && "Nothing can go inside itself."}
        onChange={setText}
        rightSection={
          <IconButton
            icon={CornerLeftUp}
            label="The folder above"
            onClick={() => setText(withSlash(parentPath(folder)))}
          />
        }
      />
    </FormDialog>
  );
}

function withSlash(folder: string): string {
  return folder.replace(/\/?$/, "/");
}
