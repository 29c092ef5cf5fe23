import { TextInput } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { HowdahError } from "../../../../../shared/errors.ts";
import { baseName, joinPath, parentPath } from "../../../../../shared/paths.ts";
import { getStatus, makeFolder, writeFile } from "../../../lib/files/api.ts";
import { isSkippedByJobs, SKIPPED_NAMES } from "../../../lib/files/hidden.ts";
import { refreshFiles } from "../../../lib/files/queries.ts";
import { explorerLink } from "../../../lib/links.ts";
import { FormDialog, type DialogProps } from "../../../ui/form-dialog.tsx";
import { rename } from "../operations.ts";
import type { ItemsDialogProps } from "./items-dialog.ts";

interface NewDialogProps extends DialogProps {
  readonly folder: string;
}

export function NewFolderDialog(props: NewDialogProps): ReactNode {
  return (
    <NameDialog
      {...props}
      title="New folder"
      submitLabel="Create"
      apply={(path) => makeFolder(path).then(refreshFiles)}
    />
  );
}

export function NewFileDialog(props: NewDialogProps): ReactNode {
  const navigate = useNavigate();
  async function create(path: string): Promise<void> {
    await writeFile(path, "");
    await refreshFiles();
    await navigate(explorerLink(path, { view: "edit" }));
  }
  return <NameDialog {...props} title="New text file" submitLabel="Create" apply={create} />;
}

export function RenameDialog({ items: [item], onMoved, onClose }: ItemsDialogProps): ReactNode {
  return (
    <NameDialog
      title={`Rename ${baseName(item.path)}`}
      submitLabel="Rename"
      folder={parentPath(item.path)}
      current={baseName(item.path)}
      apply={(path) => rename(item.path, path).then(() => onMoved(path))}
      onClose={onClose}
    />
  );
}

interface NameDialogProps extends NewDialogProps {
  readonly title: string;
  readonly submitLabel: string;
  readonly current?: string;
  readonly apply: (path: string) => Promise<void>;
}

function NameDialog({ folder, current = "", apply, ...dialog }: NameDialogProps): ReactNode {
  const [typed, setTyped] = useState(current);
  const name = typed.trim();
  const problem = problemWith(name);

  async function submit(): Promise<void> {
    const path = joinPath(folder, name);
    if (await getStatus(path))
      throw new HowdahError("alreadyExists", `“${name}” is taken. Choose another name.`);
    await apply(path);
  }

  return (
    <FormDialog {...dialog} isValid={name !== "" && name !== current && !problem} onSubmit={submit}>
      <TextInput
        label="Name"
        data-autofocus
        spellCheck={false}
        value={typed}
        error={problem}
        description={isSkippedByJobs(name) && SKIPPED_NAMES}
        inputWrapperOrder={["label", "input", "description", "error"]}
        onChange={({ target }) => setTyped(target.value)}
        onFocus={({ target }) =>
          target.setSelectionRange(0, target.value.replace(/(?<=.)\..*/, "").length)
        }
      />
    </FormDialog>
  );
}

function problemWith(name: string): string | undefined {
  if (/[/:]/.test(name)) return "A name in HDFS cannot have / or : in it.";
  return name === "." || name === ".." ? "A name cannot be . or .. alone." : undefined;
}
