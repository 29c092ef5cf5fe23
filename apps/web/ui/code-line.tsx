import type { ReactNode } from "react";
import { CopyButton } from "./copy-button.tsx";
import classes from "./code-line.module.css";

/** A command or a value, with a button that copies it. */
export function CodeLine({
  text,
  label,
}: {
  readonly text: string;
  readonly label: string;
}): ReactNode {
  return (
    <div className={classes.line}>
      <code>{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
