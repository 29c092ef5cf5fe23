import { Group, Input, Stack } from "@mantine/core";
import { Paperclip, X } from "lucide-react";
import type { ReactNode } from "react";
import { escapeGlob } from "../../../../../shared/glob-pattern.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { storedSideFile, type ChangeDraft, type Draft } from "../draft/draft.ts";
import { InputRow } from "./input-row.tsx";
import { PickButton } from "./pick-button.tsx";
import classes from "./form.module.css";

interface SideFilesFieldProps {
  readonly home: string;
  readonly draft: Draft;
  readonly change: ChangeDraft;
}

/** Files that every task can read, as with `-files`. */
export function SideFilesField({
  home,
  draft: { sideFiles },
  change,
}: SideFilesFieldProps): ReactNode {
  function add(paths: readonly string[]): void {
    const added = paths.map(storedSideFile);
    const others = sideFiles.filter(({ name }) => !added.some((file) => file.name === name));
    change({ sideFiles: [...others, ...added] });
  }
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Input.Label labelElement="div">Side files</Input.Label>
        <PickButton title="Choose side files" home={home} onPick={add} />
      </Group>
      {sideFiles.length > 0 && (
        <ul aria-label="Chosen side files" className={classes.inputs}>
          {sideFiles.map((file, index) => {
            const remove = (): void => change({ sideFiles: sideFiles.toSpliced(index, 1) });
            return "path" in file ? (
              <InputRow
                key={index}
                isSideFile
                input={escapeGlob(file.path)}
                home={home}
                onRemove={remove}
              />
            ) : (
              <li key={index} className={classes.input}>
                <Paperclip size={17} />
                <span className={classes.path}>{file.name}</span>
                <span className={classes.note}>Sent with the job</span>
                <IconButton icon={X} size={24} label={`Remove ${file.name}`} onClick={remove} />
              </li>
            );
          })}
        </ul>
      )}
    </Stack>
  );
}
