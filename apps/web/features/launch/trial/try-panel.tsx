import { CloseButton, Kbd, NativeSelect, Switch } from "@mantine/core";
import { useDebouncedValue, useHotkeys, useOs } from "@mantine/hooks";
import { Crosshair, FlaskConical, Square } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { Link } from "react-router";
import type { RunFailure } from "../../../../../shared/job-code.ts";
import { baseName } from "../../../../../shared/paths.ts";
import { formatCount, formatNumber } from "../../../lib/format.ts";
import { jobLink } from "../../../lib/links.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { ChangeButton, READ_ONLY } from "../../../ui/change-button.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { DiagnosticView } from "../../../ui/diagnostic-view.tsx";
import { Panel } from "../../../ui/page.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Stages } from "./stages.tsx";
import { SAMPLE_SIZES, type Trials } from "./use-trials.ts";
import classes from "./trial.module.css";

interface TryPanelProps {
  readonly trials: Trials;
  /** Of the run that the draft started from. */
  readonly earlier: RunFailure | undefined;
  readonly onForgetEarlier: () => void;
}

export function TryPanel({ trials, earlier, onForgetEarlier }: TryPanelProps): ReactNode {
  const { trial, from, hasInput, isLive } = trials;
  const { result, refusal } = trial;
  const isReadOnly = useIsReadOnly();
  const body = useRef<HTMLDivElement>(null);
  // Most tries end before a Stop button could be read.
  const [hasWaited] = useDebouncedValue(trial.isPending, 400);
  const isSlow = trial.isPending && hasWaited;
  const modifier = useOs() === "macos" ? "⌘" : "Ctrl";

  async function run(): Promise<void> {
    await trials.tryNow();
    // Code must not move away from under the hands that are typing it.
    if (!document.activeElement?.closest(".cm-editor")) {
      requestAnimationFrame(() =>
        body.current?.closest("section")?.scrollIntoView({ block: "nearest", behavior: "smooth" }),
      );
    }
  }
  useHotkeys([["mod+Enter", () => void run()]], [], true);

  const actions = (
    <>
      {isLive !== undefined && (
        <Switch
          size="xs"
          mr={6}
          label="As I type"
          checked={isLive}
          onChange={({ target }) => trials.setLive(target.checked)}
        />
      )}
      <NativeSelect
        size="xs"
        aria-label="Records to try"
        data={SAMPLE_SIZES.map((size) => ({
          value: String(size),
          label: formatCount(size, "record"),
        }))}
        value={String(trials.records)}
        onChange={({ target }) => trials.setRecords(Number(target.value))}
      />
      <ChangeButton
        size="xs"
        w={78}
        variant={isSlow ? "default" : "light"}
        title={isSlow ? undefined : `${modifier}+Enter`}
        leftSection={isSlow ? <Square size={12} /> : <FlaskConical size={14} />}
        disabled={!hasInput}
        onClick={isSlow ? trial.stop : () => void run()}
      >
        {isSlow ? "Stop" : "Try"}
      </ChangeButton>
    </>
  );
  const failure = result ? result.failure : earlier?.diagnostic;
  return (
    <Panel flush title="Try" actions={actions}>
      <div ref={body} aria-busy={trial.isPending} className={classes.body}>
        {from && (
          <p className={classes.start}>
            <Crosshair size={14} />
            <span>
              Starts at the record that broke <Link to={jobLink(earlier!.jobId)}>the last run</Link>
              : {baseName(from.file)}, offset {formatNumber(from.offset)}.
            </span>
            <CloseButton
              size="sm"
              aria-label="Start from the top"
              title="Start from the top"
              onClick={onForgetEarlier}
            />
          </p>
        )}
        {refusal && (
          <div className={classes.refusal}>
            <Notice tone="danger">{refusal}</Notice>
          </div>
        )}
        {failure && !refusal && (
          <section aria-label="Why it failed" className={classes.failure}>
            <DiagnosticView hasLinks diagnostic={failure} />
          </section>
        )}
        {result && (result.maps.length > 0 || !result.failure) && (
          <Stages trial={result} isStale={trial.isStale} check={trials.check} />
        )}
        {result?.log && (
          <details open={!result.failure} className={classes.log}>
            <summary>What the job printed</summary>
            <CodeBlock label="What the job printed">{result.log}</CodeBlock>
          </details>
        )}
        {isReadOnly && <p className={classes.hint}>{READ_ONLY}, so it runs no code.</p>}
        {!result && !refusal && !isReadOnly && (
          <p className={classes.hint}>
            {hasInput ? "Press" : "Add an input, then press"} <Kbd size="xs">{modifier}</Kbd>{" "}
            <Kbd size="xs">Enter</Kbd> to run the job on a few real records and see every stage. It
            stores nothing.
          </p>
        )}
      </div>
    </Panel>
  );
}
