import { Button, Group, Input, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { FlaskConical, Upload } from "lucide-react";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { Link } from "react-router";
import { escapeGlob, unescapeGlob } from "../../../../../shared/glob-pattern.ts";
import { typedPath } from "../../../lib/files/completion.ts";
import { refreshFiles } from "../../../lib/files/queries.ts";
import { formatNumber } from "../../../lib/format.ts";
import { storeSample } from "../../../lib/launching.ts";
import { launchLink } from "../../../lib/links.ts";
import { clearUploads, uploadChosen, uploads } from "../../../lib/uploads/queue.ts";
import { arrivedPaths, isSettled } from "../../../lib/uploads/upload.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { PathInput } from "../../../ui/path-input.tsx";
import { toastError } from "../../../ui/toast.tsx";
import type { ChangeDraft, Draft } from "../draft/draft.ts";
import { isJobFile } from "../draft/job-files.ts";
import { InputRow } from "./input-row.tsx";
import { PickButton } from "./pick-button.tsx";
import classes from "./form.module.css";

const MAX_ROWS = 8;

interface InputsFieldProps {
  readonly home: string;
  readonly draft: Draft;
  readonly change: ChangeDraft;
  readonly typed: string;
  readonly setTyped: (text: string) => void;
}

export function InputsField({ home, draft, change, typed, setTyped }: InputsFieldProps): ReactNode {
  const { inputs } = draft;

  const add = (patterns: readonly string[]): void =>
    change((latest) => ({ inputs: [...new Set([...latest.inputs, ...patterns])] }));
  useArrivals((paths) => add(paths.map(escapeGlob)));

  function addTyped(pattern: string): void {
    if (pattern.trim()) add([typedPath(pattern, home)]);
    setTyped("");
  }

  const sample = useMutation({
    mutationFn: storeSample,
    onSettled: refreshFiles,
    onError: toastError,
  });
  const takeSample = (): void =>
    sample.mutate(draft.example, {
      onSuccess: (job) =>
        change(({ sideFiles }) => ({
          inputs: job.inputs,
          sideFiles: job.files?.length ? job.files : sideFiles,
        })),
    });

  return (
    <Stack gap={8}>
      <Input.Label htmlFor="input-path">Input</Input.Label>
      {inputs.length > 0 && (
        <ul aria-label="Inputs" className={classes.inputs}>
          {inputs.slice(0, MAX_ROWS).map((input) => (
            <InputRow
              key={input}
              input={input}
              home={home}
              action={
                isJobFile(input) && (
                  <Link
                    to={launchLink({
                      open: unescapeGlob(input),
                      inputs: inputs.filter((other) => !isJobFile(other)),
                    })}
                  >
                    Open it as the job
                  </Link>
                )
              }
              onRemove={() => change({ inputs: inputs.filter((other) => other !== input) })}
            />
          ))}
          {inputs.length > MAX_ROWS && (
            <li className={classes.note}>and {formatNumber(inputs.length - MAX_ROWS)} more</li>
          )}
        </ul>
      )}
      <Group
        component="form"
        gap={8}
        wrap="nowrap"
        onSubmit={(event) => {
          event.preventDefault();
          addTyped(typed);
        }}
      >
        <PathInput
          id="input-path"
          flex={1}
          placeholder="A file, a folder, or logs/*.gz"
          base={home}
          value={typed}
          onChange={setTyped}
          onChooseFile={(path) => addTyped(escapeGlob(path))}
        />
        <Button type="submit" variant="default">
          Add
        </Button>
      </Group>
      <Group gap={0}>
        <PickButton
          title="Choose inputs"
          home={home}
          takesFolders
          onPick={(paths) => add(paths.map(escapeGlob))}
        />
        <ChangeButton
          variant="subtle"
          size="compact-sm"
          leftSection={<Upload size={14} />}
          onClick={() => void uploadChosen(home, "files").catch(toastError)}
        >
          Upload
        </ChangeButton>
        <ChangeButton
          variant="subtle"
          size="compact-sm"
          leftSection={<FlaskConical size={14} />}
          loading={sample.isPending}
          onClick={takeSample}
        >
          Use sample data
        </ChangeButton>
      </Group>
    </Stack>
  );
}

/** Tells of uploads that finish while the page is open, all at once. */
function useArrivals(onArrived: (paths: string[]) => void): void {
  const tell = useEffectEvent(onArrived);
  useEffect(() => {
    let wasBusy = false;
    return uploads.subscribe(() => {
      const all = uploads.get();
      const hasJustEnded = wasBusy && all.every(isSettled);
      wasBusy = !all.every(isSettled);
      if (!hasJustEnded) return;
      tell(arrivedPaths(all));
      clearUploads();
    });
  }, []);
}
