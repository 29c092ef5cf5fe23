import { Button, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { baseName } from "../../../../shared/paths.ts";
import { formatCount } from "../../lib/format.ts";
import { cancel, enqueue, resolveConflict } from "../../lib/uploads/queue.ts";
import type { Upload } from "../../lib/uploads/upload.ts";
import classes from "./tray.module.css";

export function ConflictQuestion({
  conflicts,
}: {
  readonly conflicts: readonly Upload[];
}): ReactNode {
  if (conflicts.length === 0) return null;
  const subject =
    conflicts.length === 1
      ? `${baseName(conflicts[0].path)} is`
      : `${formatCount(conflicts.length, "file")} are`;
  return (
    <Question
      text={`${subject} already there.`}
      uploads={conflicts}
      answers={{
        Replace: (upload) => resolveConflict(upload, "replace"),
        "Keep both": (upload) => resolveConflict(upload, "rename"),
        Skip: cancel,
      }}
    />
  );
}

export function FailureQuestion({ failures }: { readonly failures: readonly Upload[] }): ReactNode {
  if (failures.length === 0) return null;
  return (
    <Question
      text={`${formatCount(failures.length, "file")} did not arrive.`}
      uploads={failures}
      answers={{ "Try again": enqueue, "Give up": cancel }}
    />
  );
}

interface QuestionProps {
  readonly text: string;
  readonly uploads: readonly Upload[];
  readonly answers: Readonly<Record<string, (upload: Upload) => void>>;
}

function Question({ text, uploads, answers }: QuestionProps): ReactNode {
  return (
    <div role="alert" className={classes.question}>
      {text}
      <Group gap={6}>
        {Object.entries(answers).map(([label, apply]) => (
          <Button key={label} variant="default" size="xs" onClick={() => uploads.forEach(apply)}>
            {label}
          </Button>
        ))}
      </Group>
    </div>
  );
}
