import { Button, Tabs } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { FilePlus, LayoutGrid, Save, SquareTerminal, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link } from "react-router";
import type { JobCode } from "../../../../../shared/job-code.ts";
import type { SourceFile } from "../../../../../shared/job-details.ts";
import type { Diagnostic } from "../../../../../shared/job-events.ts";
import { launchLink } from "../../../lib/links.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Panel } from "../../../ui/page.tsx";
import { Empty, Notice } from "../../../ui/states.tsx";
import { toast } from "../../../ui/toast.tsx";
import type { ChangeDraft, Draft } from "../draft/draft.ts";
import { CodeEditor } from "./code-editor.tsx";
import { NewScriptDialog } from "./new-script-dialog.tsx";
import { SaveDialog } from "./save-dialog.tsx";
import { StageFields } from "./stage-fields.tsx";
import classes from "./code-panel.module.css";

interface CodePanelProps {
  readonly home: string;
  readonly draft: Draft;
  readonly code: JobCode;
  readonly change: ChangeDraft;
  readonly failedAt: Diagnostic["source"];
}

export function CodePanel({ home, draft, code, change, failedAt }: CodePanelProps): ReactNode {
  const { program, sources } = code;
  const [dialog, setDialog] = useState<"save" | "script">();
  // A new failure turns to its file.
  const [chosen, setChosen] = useState({ name: failedAt?.file, failedAt });
  if (chosen.failedAt !== failedAt) setChosen({ name: failedAt?.file ?? chosen.name, failedAt });
  const shown = sources.find(({ name }) => name === chosen.name) ?? sources.at(0);
  const edit = (changes: Partial<JobCode>): void =>
    change({ code: { ...code, ...changes }, isUnsaved: true });
  const close = (): void => setDialog(undefined);
  const isReadOnly = useIsReadOnly();
  useHotkeys([["mod+s", () => isReadOnly || setDialog("save")]], [], true);

  function remove(script: SourceFile): void {
    edit({ sources: sources.filter((other) => other !== script) });
    const run = (): void =>
      change((latest) => ({
        code: { ...latest.code!, sources: [...latest.code!.sources, script] },
      }));
    toast(`Took ${script.name} out of the job.`, { action: { label: "Undo", run } });
  }

  return (
    <Panel flush>
      <Tabs
        value={shown?.name}
        onChange={(name) => setChosen({ name: name!, failedAt })}
        keepMountedMode="display-none"
      >
        <div className={classes.bar}>
          <Tabs.List aria-label="Files of the job">
            {sources.map(({ name }) => (
              <Tabs.Tab key={name} value={name}>
                {name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {program.kind === "streaming" && (
            <>
              <IconButton
                icon={FilePlus}
                label="Add a script"
                onClick={() => setDialog("script")}
              />
              {shown && (
                <IconButton
                  icon={Trash2}
                  label={`Remove ${shown.name}`}
                  onClick={() => remove(shown)}
                />
              )}
            </>
          )}
          <div className={classes.actions}>
            <Button
              component={Link}
              to={launchLink({ inputs: draft.inputs })}
              variant="subtle"
              size="xs"
              leftSection={<LayoutGrid size={14} />}
            >
              Other jobs
            </Button>
            <ChangeButton
              variant="default"
              size="xs"
              leftSection={<Save size={14} />}
              onClick={() => setDialog("save")}
            >
              Save as file
            </ChangeButton>
          </div>
        </div>
        {program.kind === "bundle" && (
          <div className={classes.strip}>
            <Notice tone="accent" icon={SquareTerminal}>
              This job imports files from the machine that sent it. Try and launch it here; change
              its code there.
            </Notice>
          </div>
        )}
        <div className={classes.code}>
          {sources.map((file) => (
            <Tabs.Panel key={file.name} value={file.name} h="100%">
              <CodeEditor
                file={file}
                isModule={program.kind !== "streaming"}
                isReadOnly={program.kind === "bundle"}
                failedAt={failedAt}
                onChange={(text) =>
                  edit({
                    sources: sources.map((each) =>
                      each.name === file.name ? { ...each, text } : each,
                    ),
                  })
                }
              />
            </Tabs.Panel>
          ))}
          {!shown && (
            <Empty icon={SquareTerminal} title="This job has no scripts">
              Its commands are below. Add a script if they need one.
            </Empty>
          )}
        </div>
      </Tabs>
      {program.kind === "streaming" && (
        <div className={classes.strip}>
          <StageFields
            program={program}
            scripts={sources}
            onChange={(next) => edit({ program: next })}
          />
        </div>
      )}
      {dialog === "save" && (
        <SaveDialog home={home} draft={draft} code={code} change={change} onClose={close} />
      )}
      {dialog === "script" && (
        <NewScriptDialog
          scripts={sources}
          onClose={close}
          onAdd={(name) => {
            edit({ sources: [...sources, { name, text: "" }] });
            setChosen({ name, failedAt });
          }}
        />
      )}
    </Panel>
  );
}
