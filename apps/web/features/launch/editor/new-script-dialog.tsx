import { TextInput } from "@mantine/core";
import { useState, type ReactNode } from "react";
import type { SourceFile } from "../../../../../shared/job-details.ts";
import { FormDialog, type DialogProps } from "../../../ui/form-dialog.tsx";

interface NewScriptDialogProps extends DialogProps {
  readonly scripts: readonly SourceFile[];
  readonly onAdd: (name: string) => void;
}

export function NewScriptDialog({ scripts, onAdd, onClose }: NewScriptDialogProps): ReactNode {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const problem = scripts.some((script) => script.name === name)
    ? "The job has a script of this name."
    : /[/\\:]|^\.+$/.test(name) && "Give a plain name, with no folder.";
  return (
    <FormDialog
      title="Add a script"
      submitLabel="Add"
      isValid={name !== "" && !problem}
      onSubmit={async () => onAdd(name)}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="Name"
        description="Its ending, such as .py or .sh, or a #! line chooses what runs it."
        placeholder="combiner.py"
        spellCheck={false}
        error={problem}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </FormDialog>
  );
}
