import { Stack, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Example } from "../../../../../shared/examples.ts";
import type { JobRequest } from "../../../../../shared/job-request.ts";
import type { Preflight } from "../../../../../shared/replay.ts";
import { typedPath } from "../../../lib/files/completion.ts";
import { formatBytes, formatCount } from "../../../lib/format.ts";
import { useLaunch } from "../../../lib/launching.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { Panel } from "../../../ui/page.tsx";
import { Notice } from "../../../ui/states.tsx";
import { CommandBox } from "../command/command-box.tsx";
import { nameOf, type ChangeDraft, type Draft } from "../draft/draft.ts";
import { InputsField } from "./inputs-field.tsx";
import { OutputField } from "./output-field.tsx";
import { SettingsFields } from "./settings-fields.tsx";
import { SideFilesField } from "./side-files-field.tsx";
import { usePreflight } from "./use-preflight.ts";
import { useProposedOutput } from "./use-proposed-output.ts";

interface LaunchFormProps {
  readonly home: string;
  readonly job: Omit<JobRequest, "output">;
  readonly example: Example | undefined;
  readonly draft: Draft;
  readonly change: ChangeDraft;
  /** An input that has not been added yet. */
  readonly typed: string;
  readonly setTyped: (text: string) => void;
}

export function LaunchForm({
  home,
  job,
  example,
  draft,
  change,
  typed,
  setTyped,
}: LaunchFormProps): ReactNode {
  // The history holds the code from then on.
  const launch = useLaunch(() => {
    if (draft.isUnsaved) change((latest) => ({ isUnsaved: latest.code !== draft.code }));
  });
  const proposed = useProposedOutput(home, nameOf(draft));
  const typedOutput = draft.output ?? proposed ?? "";
  const output = typedOutput.trim() && typedPath(typedOutput, home);
  // Leave to replace holds for one folder, and is in no link or draft.
  const [replaced, setReplaced] = useState<string>();
  const request: JobRequest = { ...job, output, replace: replaced === output || undefined };
  const preflight = usePreflight(request);
  const hasInput = job.inputs.length > 0;
  const isReady = hasInput && output !== "";

  function submit(): void {
    if (isReady && !launch.isPending) launch.mutate(request);
  }
  useHotkeys([["mod+shift+Enter", submit]], [], true);

  const refusals = (preflight?.refusals ?? [])
    // Their own fields speak for an input that is half typed and an output that exists.
    .filter(({ about }) =>
      about === "inputs" ? hasInput && !typed : about !== "output" || !preflight?.existingOutput,
    )
    .map(({ message }) => message);
  const isSameRequest = JSON.stringify(launch.variables) === JSON.stringify(request);
  if (launch.error && isSameRequest) refusals.push(launch.error.message);

  return (
    <Panel title="Data and settings">
      <Stack gap="md">
        <InputsField home={home} draft={draft} change={change} typed={typed} setTyped={setTyped} />
        <OutputField
          output={typedOutput}
          existing={preflight?.existingOutput}
          replaces={request.replace ?? false}
          onChange={(text) => change({ output: text })}
          onReplace={(replaces) => setReplaced(replaces ? output : undefined)}
        />
        <SettingsFields
          parameters={example?.parameters ?? []}
          draft={draft}
          change={change}
          notes={preflight?.notes ?? []}
        />
        <SideFilesField home={home} draft={draft} change={change} />
        <Stack component="section" aria-label="Before launch" gap={8}>
          {[...new Set(refusals)].map((message) => (
            <Notice key={message} tone="danger">
              {message.split("\n", 1)}
            </Notice>
          ))}
          <ChangeButton
            size="md"
            title="Ctrl+Shift+Enter"
            leftSection={<Play size={16} />}
            disabled={!isReady}
            loading={launch.isPending}
            onClick={submit}
          >
            {hasInput ? `Launch ${example?.title ?? "the job"}` : "Add an input to launch"}
          </ChangeButton>
          <Text component="output" size="xs" c="dimmed" ta="center" mih="1lh">
            {hasInput && preflight?.input && sizeOf(preflight.input)}
          </Text>
        </Stack>
        {isReady && <CommandBox request={request} />}
      </Stack>
    </Panel>
  );
}

function sizeOf({ files, bytes, splits }: NonNullable<Preflight["input"]>): string {
  return `Reads ${formatBytes(bytes)} from ${formatCount(files, "file")}, in ${formatCount(splits, "split")}.`;
}
