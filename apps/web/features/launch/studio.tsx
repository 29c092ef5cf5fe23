import { FlaskConical } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Example } from "../../../../shared/examples.ts";
import { typedPath } from "../../lib/files/completion.ts";
import { isOnCluster, onThisPlace } from "../../lib/place.ts";
import { deferred } from "../../ui/deferred.tsx";
import { Loading, Notice } from "../../ui/states.tsx";
import { toRequest, type Draft } from "./draft/draft.ts";
import { useDraft } from "./draft/use-draft.ts";
import { LaunchForm } from "./form/launch-form.tsx";
import { StartPanel } from "./start/start-panel.tsx";
import { CheckPanel } from "./trial/check-panel.tsx";
import { TryPanel } from "./trial/try-panel.tsx";
import { useTrials } from "./trial/use-trials.ts";
import classes from "./launch.module.css";

const CodePanel = deferred(async () => (await import("./editor/code-panel.tsx")).CodePanel);

interface StudioProps {
  readonly examples: readonly Example[];
  readonly home: string;
  readonly opened: Draft;
  readonly openedId: string | null;
}

/** A job's code or the choice of one, its data and settings, and what it does on a sample. */
export function Studio({ examples, home, opened, openedId }: StudioProps): ReactNode {
  const { draft, change, isKept } = useDraft(opened, openedId);
  const { code } = draft;
  const example = code ? undefined : examples.find(({ name }) => name === draft.example);
  // What is typed counts as an input before it is added, so that none is left out unseen.
  const [typed, setTyped] = useState("");
  const inputs = typed.trim()
    ? [...new Set([...draft.inputs, typedPath(typed, home)])]
    : draft.inputs;
  const job = onThisPlace(toRequest({ ...draft, inputs }, example));
  const trials = useTrials(job, draft.failure?.start);
  // Once the code has changed, an earlier run's line numbers no longer hold.
  const earlier = draft.isUnsaved ? undefined : draft.failure?.diagnostic;
  const failure = trials.trial.result ? trials.trial.result.failure : earlier;

  return (
    <>
      {!isKept && (
        <Notice tone="warning">
          This browser has no room for the draft, so a reload would lose your changes. Save it as a
          file, or discard other drafts.
        </Notice>
      )}
      <div className={classes.studio} data-editing={code && ""}>
        {code ? (
          <CodePanel
            fallback={<Loading label="Loading the editor" />}
            home={home}
            draft={draft}
            code={code}
            change={change}
            failedAt={failure?.source}
          />
        ) : (
          <StartPanel home={home} examples={examples} draft={draft} change={change} />
        )}
        <div className={classes.form}>
          <LaunchForm
            home={home}
            job={job}
            example={example}
            draft={draft}
            change={change}
            typed={typed}
            setTyped={setTyped}
          />
        </div>
        <div className={classes.trial}>
          {isOnCluster() ? (
            <Notice tone="accent" icon={FlaskConical}>
              To try or check a job on a sample, copy some of its input to the embedded store and
              run it there.
            </Notice>
          ) : (
            <>
              <TryPanel
                trials={trials}
                earlier={draft.failure}
                onForgetEarlier={() => change({ failure: undefined })}
              />
              <CheckPanel trials={trials} />
            </>
          )}
        </div>
      </div>
    </>
  );
}
