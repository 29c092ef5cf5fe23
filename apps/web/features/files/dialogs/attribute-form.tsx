import { Checkbox } from "@mantine/core";
import { useState, type ReactNode } from "react";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { setAttributes, type Attributes } from "../../../lib/files/api.ts";
import { formatCount } from "../../../lib/format.ts";
import { FormDialog } from "../../../ui/form-dialog.tsx";
import { toast } from "../../../ui/toast.tsx";
import { changeInBatches } from "../batch.ts";
import { describe, withDescendants } from "../operations.ts";
import type { ItemsDialogProps } from "./items-dialog.ts";

interface AttributeFormProps extends ItemsDialogProps {
  readonly attribute: string;
  readonly isValid: boolean;
  /** Folders do not have the attribute, so it always goes to the files below them. */
  readonly filesOnly?: boolean;
  readonly change: Attributes;
  readonly children: ReactNode;
}

/** A dialog that sets one attribute on items and, if asked, on all that is below them. */
export function AttributeForm(props: AttributeFormProps): ReactNode {
  const { items, attribute, isValid, filesOnly = false, change, children, onClose } = props;
  const [isRecursive, setRecursive] = useState(filesOnly);

  async function submit(): Promise<void> {
    const all = isRecursive ? await withDescendants(items) : items;
    const changed = all.filter(({ type }) => !filesOnly || type === "FILE");
    await changeInBatches(
      changed.map(({ path }) => path),
      (paths) => setAttributes(paths, change),
      ({ length }) => toast(`Changed the ${attribute} of ${formatCount(length, "item")}`),
    );
  }

  return (
    <FormDialog
      title={`Change the ${attribute} of ${describe(items)}`}
      submitLabel="Change"
      isValid={isValid}
      onSubmit={submit}
      onClose={onClose}
    >
      {children}
      {items.some(({ type }) => type === "DIRECTORY") && (
        <Checkbox
          label="Also everything inside"
          disabled={filesOnly}
          checked={isRecursive}
          onChange={({ target }) => setRecursive(target.checked)}
        />
      )}
    </FormDialog>
  );
}

/** The value that all items have, or nothing if they differ. */
export function commonValue(items: readonly FileStatus[], key: keyof FileStatus): string {
  return items.every((item) => item[key] === items[0][key]) ? String(items[0][key]) : "";
}
