import { insertNewline, insertTab } from "@codemirror/commands";
import { Text as Lines } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { Button, Group, Text } from "@mantine/core";
import { useHotkeys, useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { FileX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useBlocker } from "react-router";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { baseName } from "../../../../../shared/paths.ts";
import { getStatus, readFile } from "../../../lib/files/api.ts";
import { toContent, toEditable, type EditableText } from "../../../lib/files/editable-text.ts";
import { formatBytes } from "../../../lib/format.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { READ_ONLY } from "../../../ui/change-button.tsx";
import { FormDialog } from "../../../ui/form-dialog.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { TextEditor } from "../../../ui/text-editor.tsx";
import { useSave } from "./use-save.ts";
import classes from "./file.module.css";

const MAX_EDITED_BYTES = 4 * 2 ** 20;
/** Data is typed as it is: Tab gives a tab, and nothing is indented. */
const SETUP = keymap.of([
  { key: "Tab", run: insertTab },
  { key: "Enter", run: insertNewline, shift: insertNewline },
]);

export function Editor({ file }: { readonly file: FileStatus }): ReactNode {
  // Read once: a later answer must never replace what is being typed.
  const opened = useQuery({
    queryKey: ["editor", file.path],
    async queryFn({ signal }) {
      const status = (await getStatus(file.path, signal)) ?? file;
      const isSmall = status.length <= MAX_EDITED_BYTES;
      return {
        status,
        isSmall,
        editable: isSmall ? toEditable(await readFile(file.path, signal)) : undefined,
      };
    },
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <QueryView query={opened}>
      {({ status, isSmall, editable }) =>
        editable ? (
          <OpenFile file={status} editable={editable} />
        ) : (
          <Empty icon={FileX} title="This file cannot be edited here">
            {isSmall
              ? "It is not UTF-8 text."
              : `It is larger than ${formatBytes(MAX_EDITED_BYTES)}.`}{" "}
            Download it, change it, and drop it back in.
          </Empty>
        )
      }
    </QueryView>
  );
}

function OpenFile({
  file,
  editable,
}: {
  readonly file: FileStatus;
  readonly editable: EditableText;
}): ReactNode {
  const [savedText, setSavedText] = useState(() => Lines.of(editable.text.split("\n")));
  const [text, setText] = useState(savedText);
  const saving = useSave(file);
  const isReadOnly = useIsReadOnly();
  const isChanged = !text.eq(savedText);
  const blocker = useBlocker(isChanged);

  function save(): void {
    if (isChanged && !saving.isPending)
      saving.mutate(toContent(editable, text.toString()), { onSuccess: () => setSavedText(text) });
  }
  useHotkeys([["mod+s", save]], [], true);
  useWindowEvent("beforeunload", (event) => isChanged && event.preventDefault());

  const state = isChanged ? "Not saved yet." : saving.isSuccess ? "Saved." : "No changes.";
  return (
    <>
      <div className={classes.text}>
        <TextEditor
          label={`Text of ${baseName(file.path)}`}
          text={text}
          setup={SETUP}
          isReadOnly={isReadOnly}
          onReady={(view) => text.length === 0 && view.focus()}
          onChange={setText}
        />
      </div>
      <Group className={classes.bottom} wrap="nowrap">
        <Text component="output" size="sm" flex={1} c={saving.error ? "red" : "dimmed"}>
          {saving.error?.message ?? (isReadOnly ? `${READ_ONLY}.` : state)}
          {editable.hasMixedLineEnds &&
            !saving.isSuccess &&
            " Its lines end in more than one way, and saving makes them all like the first."}
        </Text>
        <Button disabled={!isChanged} loading={saving.isPending} onClick={save}>
          Save
        </Button>
      </Group>
      {blocker.state === "blocked" && (
        <FormDialog
          isDangerous
          title="Leave without saving?"
          submitLabel="Discard changes"
          onSubmit={async () => blocker.proceed()}
          onClose={blocker.reset}
        >
          Your changes to {baseName(file.path)} will be lost.
        </FormDialog>
      )}
    </>
  );
}
