import type { ReactNode } from "react";
import { ScrollRegion } from "./scroll-region.tsx";
import classes from "./code-block.module.css";

interface CodeBlockProps {
  readonly label: string;
  readonly children: ReactNode;
}

/** Text that keeps its lines, such as a log or a stack trace. */
export function CodeBlock({ label, children }: CodeBlockProps): ReactNode {
  return (
    <ScrollRegion label={label} className={classes.code}>
      <pre>{children}</pre>
    </ScrollRegion>
  );
}
