import { Button, Stack } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Example } from "../../../../shared/examples.ts";
import type { JobRequest } from "../../../../shared/job-request.ts";
import { baseName } from "../../../../shared/paths.ts";
import { typedPath } from "../../lib/files/completion.ts";
import { useHome } from "../../lib/files/queries.ts";
import { useExamples, useLaunch } from "../../lib/launching.ts";
import { CodeLine } from "../../ui/code-line.tsx";
import { Page, Panel } from "../../ui/page.tsx";
import { Notice, QueryView } from "../../ui/states.tsx";
import { commandLine } from "./command-line.ts";
import { ExamplePicker } from "./components/example-picker.tsx";
import { InputsField } from "./components/inputs-field.tsx";
import { OutputField } from "./components/output-field.tsx";
import { SettingsFields } from "./components/settings-fields.tsx";
import { SideFilesField } from "./components/side-files-field.tsx";
import { parseSetting, valueOf } from "./settings.ts";
import { useDraft, type Draft } from "./use-draft.ts";
import { useProposedOutput } from "./use-proposed-output.ts";
import classes from "./launch.module.css";

/** With more, the command is too long to be of use. */
const MAX_COMMAND_INPUTS = 8;

export function LaunchPage(): ReactNode {
  const examples = useExamples();
  const home = useHome();
  return (
    <Page title="Launch a job" width={1240}>
      <QueryView query={examples}>
        {(all) => (
          <QueryView query={home}>{(path) => <LaunchForm examples={all} home={path} />}</QueryView>
        )}
      </QueryView>
    </Page>
  );
}

function LaunchForm({
  examples,
  home,
}: {
  readonly examples: readonly Example[];
  readonly home: string;
}): ReactNode {
  const [draft, changeDraft] = useDraft();
  const launch = useLaunch();
  const proposed = useProposedOutput(home, draft.example);
  const example = examples.find(({ name }) => name === draft.example);
  // What is typed counts as an input before it is added, so that none is left out unseen.
  const [typed, setTyped] = useState("");
  const inputs = typed.trim()
    ? [...new Set([...draft.inputs, typedPath(typed, home)])]
    : draft.inputs;
  const job = toRequest({ ...draft, inputs }, draft.output ?? proposed ?? "", example);
  const isReady = job.inputs.length > 0 && job.output !== "";

  function change(changes: Partial<Draft>): void {
    if (launch.isError) launch.reset();
    changeDraft(changes);
  }
  function submit(): void {
    if (isReady && !launch.isPending) launch.mutate(job);
  }
  useHotkeys([["mod+Enter", submit]], []);

  return (
    <div className={classes.columns}>
      <Panel title="Job">
        <ExamplePicker examples={examples} draft={draft} change={change} />
      </Panel>
      <Panel title="Data and settings">
        <Stack gap="lg">
          <InputsField
            typed={typed}
            setTyped={setTyped}
            home={home}
            draft={draft}
            change={change}
          />
          <OutputField home={home} output={draft.output ?? proposed ?? ""} change={change} />
          <SettingsFields parameters={example?.parameters ?? []} draft={draft} change={change} />
          <SideFilesField home={home} draft={draft} change={change} />
          {launch.error && <Notice tone="danger">{launch.error.message}</Notice>}
          <Button
            size="md"
            leftSection={<Play size={16} />}
            disabled={!isReady}
            loading={launch.isPending}
            onClick={submit}
          >
            {job.inputs.length > 0
              ? `Launch ${example?.title ?? draft.example}`
              : "Add an input to launch"}
          </Button>
          {isReady && job.inputs.length <= MAX_COMMAND_INPUTS && (
            <CodeLine text={commandLine(draft, job)} label="Copy the command" />
          )}
        </Stack>
      </Panel>
    </div>
  );
}

function toRequest(
  { example: name, inputs, sideFiles, settings }: Draft,
  output: string,
  example?: Example,
): JobRequest {
  const untouched =
    example?.parameters.filter((parameter) => valueOf(settings, parameter.name) === undefined) ??
    [];
  return {
    program: { kind: "example", name },
    inputs: [...inputs],
    files: sideFiles.map((path) => ({ name: baseName(path), path })),
    output: output.trim(),
    conf: [
      ...untouched.map((parameter) => ({ name: parameter.name, value: parameter.sample })),
      ...settings.map(parseSetting),
    ],
  };
}
