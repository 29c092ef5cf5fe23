import { Button, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { typedPath } from "../../../lib/files/completion.ts";
import { freePath } from "../../../lib/files/free-path.ts";
import { useStatus } from "../../../lib/files/queries.ts";
import { toastError } from "../../../ui/toast.tsx";
import type { ChangeDraft } from "../use-draft.ts";

interface OutputFieldProps {
  readonly home: string;
  readonly output: string;
  readonly change: ChangeDraft;
}

export function OutputField({ home, output, change }: OutputFieldProps): ReactNode {
  const path = typedPath(output, home);
  const exists = Boolean(useStatus(path).data) && output.trim() !== "";
  const takeFreshName = (): void =>
    void freePath(path).then((fresh) => change({ output: fresh }), toastError);
  return (
    <TextInput
      label="Output folder"
      spellCheck={false}
      value={output}
      error={exists && "This exists already, and a job never writes over anything."}
      rightSectionWidth={exists ? 136 : 0}
      rightSection={
        exists && (
          <Button variant="light" size="compact-sm" onClick={takeFreshName}>
            Use a fresh name
          </Button>
        )
      }
      onChange={({ target }) => change({ output: target.value })}
    />
  );
}
