import { Button, Group, Menu, SegmentedControl, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ChevronDown, Code } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { HowdahError } from "../../../../../shared/errors.ts";
import type { Example } from "../../../../../shared/examples.ts";
import type { JobCode } from "../../../../../shared/job-code.ts";
import { getJson } from "../../../lib/http.ts";
import { launchLink } from "../../../lib/links.ts";
import { Panel } from "../../../ui/page.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { STREAMING_EXAMPLE, withParameters, type ChangeDraft, type Draft } from "../draft/draft.ts";
import { keepDraft, keptDrafts, newDraftId } from "../draft/kept-drafts.ts";
import { Drafts } from "./drafts.tsx";
import { EarlierRuns } from "./earlier-runs.tsx";
import { ExamplePicker } from "./example-picker.tsx";
import { StoredJobs } from "./stored-jobs.tsx";
import { NEW_SHELL_JOB, NEW_TYPESCRIPT_JOB } from "./templates.ts";

interface StartPanelProps {
  readonly home: string;
  readonly examples: readonly Example[];
  readonly draft: Draft;
  readonly change: ChangeDraft;
}

function exampleCode(name: string): Promise<JobCode> {
  return getJson(`/api/examples/${encodeURIComponent(name)}/code`);
}

export function StartPanel({ home, examples, draft, change }: StartPanelProps): ReactNode {
  const navigate = useNavigate();
  const [list, setList] = useState("examples");
  const unsaved = (): ReturnType<typeof keptDrafts> =>
    keptDrafts().filter((kept) => kept.draft.isUnsaved);
  const [drafts, setDrafts] = useState(unsaved);
  const example = examples.find(({ name }) => name === draft.example);

  const { mutate: edit } = useMutation({
    async mutationFn({
      code,
      settings = draft.settings,
    }: {
      code: JobCode | Promise<JobCode>;
      settings?: Draft["settings"];
    }) {
      const id = newDraftId();
      if (!keepDraft(id, { ...draft, settings, code: await code })) {
        throw new HowdahError("io", "This browser has no room for another draft. Discard one.");
      }
      await navigate(launchLink({ draft: id }));
    },
    onError: toastError,
  });

  const actions = (
    <Group gap={6}>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" size="xs" rightSection={<ChevronDown size={14} />}>
            New job
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => edit({ code: NEW_TYPESCRIPT_JOB })}>TypeScript</Menu.Item>
          <Menu.Item onClick={() => edit({ code: exampleCode(STREAMING_EXAMPLE) })}>
            Python
          </Menu.Item>
          <Menu.Item onClick={() => edit({ code: NEW_SHELL_JOB })}>Shell</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {example && list === "examples" && (
        <Button
          variant="light"
          size="xs"
          leftSection={<Code size={14} />}
          onClick={() =>
            edit({ code: exampleCode(example.name), settings: withParameters(draft, example) })
          }
        >
          Edit {example.title}
        </Button>
      )}
    </Group>
  );
  return (
    <Panel title="Job" actions={actions}>
      <Stack gap={12}>
        <SegmentedControl
          aria-label="Start from"
          size="xs"
          mr="auto"
          value={list}
          onChange={setList}
          data={[
            { value: "examples", label: "Examples" },
            { value: "files", label: "Job files" },
            { value: "runs", label: "Earlier runs" },
            { value: "drafts", label: drafts.length > 0 ? `Drafts (${drafts.length})` : "Drafts" },
          ]}
        />
        {list === "examples" && <ExamplePicker examples={examples} draft={draft} change={change} />}
        {list === "files" && <StoredJobs home={home} inputs={draft.inputs} />}
        {list === "runs" && <EarlierRuns inputs={draft.inputs} />}
        {list === "drafts" && (
          <Drafts drafts={drafts} inputs={draft.inputs} onChanged={() => setDrafts(unsaved())} />
        )}
      </Stack>
    </Panel>
  );
}
