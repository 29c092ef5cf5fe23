import type { ReactNode } from "react";
import type { Example } from "../../../../../shared/examples.ts";
import type { ChangeDraft, Draft } from "../draft/draft.ts";
import classes from "./start.module.css";

interface ExamplePickerProps {
  readonly examples: readonly Example[];
  readonly draft: Draft;
  readonly change: ChangeDraft;
}

export function ExamplePicker({ examples, draft, change }: ExamplePickerProps): ReactNode {
  // One example's own parameters mean nothing to the next.
  const parameters = new Set(
    examples.flatMap((example) => example.parameters.map(({ name }) => name)),
  );
  const settings = draft.settings.filter(({ name }) => !parameters.has(name));
  return (
    <div role="radiogroup" aria-label="Job" className={classes.examples}>
      {examples.map(({ name, title, summary }) => (
        <label key={name}>
          <input
            type="radio"
            name="example"
            checked={name === draft.example}
            onChange={() => change({ example: name, settings })}
          />
          <strong>{title}</strong>
          <span>{summary}</span>
        </label>
      ))}
    </div>
  );
}
