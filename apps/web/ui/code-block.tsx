// oxlint-disable jsx-a11y/no-noninteractive-tabindex -- What scrolls must be reachable by keyboard.
import type { ReactNode } from "react";
import classes from "./code-block.module.css";

interface CodeBlockProps {
  readonly label: string;
  readonly children: ReactNode;
}

/** Text that keeps its lines, such as a log or a stack trace. */
export function CodeBlock({ label, children }: CodeBlockProps): ReactNode {
  return (
    <section tabIndex={0} aria-label={label} className={classes.code}>
      <pre>{children}</pre>
    </section>
  );
}
