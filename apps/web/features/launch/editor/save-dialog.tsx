import { Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import type { JobCode } from "../../../../../shared/job-code.ts";
import { joinPath } from "../../../../../shared/paths.ts";
import { getStatus, writeFile } from "../../../lib/files/api.ts";
import { typedPath } from "../../../lib/files/completion.ts";
import { FILES, refreshFiles } from "../../../lib/files/queries.ts";
import { FormDialog, type DialogProps } from "../../../ui/form-dialog.tsx";
import { PathInput } from "../../../ui/path-input.tsx";
import { Notice } from "../../../ui/states.tsx";
import { toast } from "../../../ui/toast.tsx";
import { nameOf, type ChangeDraft, type Draft } from "../draft/draft.ts";
import { filesToSave } from "../draft/job-files.ts";

interface SaveDialogProps extends DialogProps {
  readonly home: string;
  readonly draft: Draft;
  readonly code: JobCode;
  readonly change: ChangeDraft;
}

export function SaveDialog({ home, draft, code, change, onClose }: SaveDialogProps): ReactNode {
  const isOneFile = code.program.kind === "source";
  const [typedFolder, setFolder] = useState(
    draft.folder ?? joinPath(home, "jobs", isOneFile ? "" : nameOf(draft)),
  );
  const [typedName, setName] = useState(isOneFile ? code.sources[0].name : "");
  const folder = typedPath(typedFolder, home);
  const name = typedName.trim().replace(/(?<!\.[cm]?[jt]s)$/i, ".ts");
  const saved = isOneFile ? { ...code, sources: [{ ...code.sources[0], name }] } : code;
  const files = filesToSave(saved).map((file) => ({ ...file, path: joinPath(folder, file.name) }));
  const paths = files.map(({ path }) => path);
  const { data: existing, error } = useQuery({
    queryKey: [FILES, "statuses", paths],
    queryFn: ({ signal }) => Promise.all(paths.map((path) => getStatus(path, signal))),
    gcTime: 0,
  });
  const taken = files.filter((_, index) => existing?.[index]).map((file) => file.name);

  // Only what the dialog has warned of is replaced.
  async function save(): Promise<void> {
    try {
      for (const [index, { path, text }] of files.entries())
        await writeFile(path, text, existing?.[index] ?? undefined);
    } finally {
      void refreshFiles();
    }
    change({ code: saved, folder, isUnsaved: false });
    toast(`Saved ${isOneFile ? paths[0] : `the job in ${folder}`}.`);
  }

  return (
    <FormDialog
      title="Save the job's code"
      submitLabel={taken.length > 0 ? "Replace" : "Save"}
      isValid={!isOneFile || /^[^/]+$/.test(typedName.trim())}
      onSubmit={save}
      onClose={onClose}
    >
      {isOneFile && (
        <TextInput
          data-autofocus
          label="Name"
          spellCheck={false}
          value={typedName}
          onChange={({ target }) => setName(target.value)}
        />
      )}
      <PathInput
        label="Folder"
        foldersOnly
        base={home}
        value={typedFolder}
        onChange={setFolder}
        error={error?.message}
      />
      {!isOneFile && (
        <Text size="sm" c="dimmed">
          Writes {files.map((file) => file.name).join(", ")}.
        </Text>
      )}
      {taken.length > 0 && (
        <Notice tone="warning">This replaces {taken.join(", ")} in that folder.</Notice>
      )}
    </FormDialog>
  );
}
