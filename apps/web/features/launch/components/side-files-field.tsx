import { Button, Input, Stack } from "@mantine/core";
import { Paperclip } from "lucide-react";
import { useState, type ReactNode } from "react";
import { escapeGlob } from "../../../../../shared/glob-pattern.ts";
import { PathInput } from "../../../ui/path-input.tsx";
import type { ChangeDraft, Draft } from "../use-draft.ts";
import { InputRow } from "./input-row.tsx";
import classes from "../launch.module.css";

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
  const [typed, setTyped] = useState<string>();
  if (typed === undefined && sideFiles.length === 0) {
    return (
      <Button
        variant="subtle"
        size="compact-sm"
        mr="auto"
        leftSection={<Paperclip size={14} />}
        onClick={() => setTyped("")}
      >
        Add a side file
      </Button>
    );
  }

  function add(path: string): void {
    change({ sideFiles: [...new Set([...sideFiles, path])] });
    setTyped("");
  }
  return (
    <Stack gap={8}>
      <Input.Label htmlFor="side-file-path">Side files</Input.Label>
      {sideFiles.length > 0 && (
        <ul aria-label="Chosen side files" className={classes.inputs}>
          {sideFiles.map((path) => (
            <InputRow
              key={path}
              isSideFile
              input={escapeGlob(path)}
              home={home}
              onRemove={() => change({ sideFiles: sideFiles.filter((other) => other !== path) })}
            />
          ))}
        </ul>
      )}
      <PathInput
        id="side-file-path"
        placeholder="Choose a file that every task can read"
        base={home}
        value={typed ?? ""}
        onChange={setTyped}
        onChooseFile={add}
      />
    </Stack>
  );
}
