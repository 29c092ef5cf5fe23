import { Button, Checkbox, Group, Stack, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { Preflight } from "../../../../../shared/replay.ts";

interface OutputFieldProps {
  readonly output: string;
  readonly existing: Preflight["existingOutput"];
  readonly replaces: boolean;
  readonly onChange: (output: string) => void;
  readonly onReplace: (replaces: boolean) => void;
}

export function OutputField({
  output,
  existing,
  replaces,
  onChange,
  onReplace,
}: OutputFieldProps): ReactNode {
  const problem = existing?.canReplace
    ? !replaces && "This exists already."
    : existing &&
      "This exists, and cannot be replaced: it holds an input or the trash, or is on a cluster.";
  return (
    <Stack gap={8}>
      <TextInput
        label="Output folder"
        spellCheck={false}
        value={output}
        error={problem}
        onChange={({ target }) => onChange(target.value)}
      />
      {existing && (
        <Group gap={12} wrap="nowrap" align="flex-start">
          <Button
            variant="light"
            size="compact-sm"
            flex="none"
            onClick={() => onChange(existing.freshPath)}
          >
            Use a fresh name
          </Button>
          {existing.canReplace && (
            <Checkbox
              mt={3}
              label="Replace it"
              description="It goes to the trash, and only if the job succeeds."
              checked={replaces}
              onChange={({ target }) => onReplace(target.checked)}
            />
          )}
        </Group>
      )}
    </Stack>
  );
}
