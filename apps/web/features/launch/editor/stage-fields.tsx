import { Autocomplete, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import type { SourceFile } from "../../../../../shared/job-details.ts";
import type { StreamingProgram } from "../../../../../shared/job-request.ts";
import { commandFor } from "../draft/job-files.ts";

const STAGES = [
  { stage: "mapper", label: "Mapper", unset: "Each line as it is", builtIn: [] },
  { stage: "combiner", label: "Combiner", unset: "None", builtIn: [] },
  { stage: "reducer", label: "Reducer", unset: "Each line as it is", builtIn: ["aggregate"] },
] as const;

interface StageFieldsProps {
  readonly program: StreamingProgram;
  readonly scripts: readonly SourceFile[];
  readonly onChange: (program: StreamingProgram) => void;
}

/** A streaming job's commands: a script's name, or any program with its arguments. */
export function StageFields({ program, scripts, onChange }: StageFieldsProps): ReactNode {
  return (
    <SimpleGrid cols={3} spacing={8}>
      {STAGES.map(({ stage, label, unset, builtIn }) => (
        <Autocomplete
          key={stage}
          size="xs"
          label={label}
          placeholder={unset}
          spellCheck={false}
          autoCapitalize="none"
          styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
          data={[...new Set([...scripts.map(({ name }) => commandFor(name)), ...builtIn])]}
          value={program[stage] ?? ""}
          onChange={(command) => onChange({ ...program, [stage]: command || undefined })}
        />
      ))}
    </SimpleGrid>
  );
}
