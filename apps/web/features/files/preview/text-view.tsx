import { useMemo, type ReactNode } from "react";
import type { PreviewExtent } from "../../../../../shared/preview.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";
import classes from "./preview.module.css";

const JSON_TOKEN = /("(?:[^"\\]|\\.)*":?|-?\d[\d.eE+-]*|true|false|null)/;
const CONTROL = /[^\P{Cc}\t]/gu;
const CONTROL_PICTURES = 0x2400;

interface TextViewProps {
  readonly text: string;
  readonly isJson: boolean;
  readonly extent: PreviewExtent;
}

export function TextView({ text, isJson, extent }: TextViewProps): ReactNode {
  const [wrap] = useUrlState("wrap", "true");
  const lines = useMemo(() => {
    return linesOf(text).map((line, index) => (
      <div key={index}>{isJson ? coloured(line) : line.replace(CONTROL, pictureOf) || <br />}</div>
    ));
  }, [text, isJson]);
  // Past the first page, nobody has counted the lines.
  const numbered = !isJson && extent.start === 0 && extent.origin === 0;
  return (
    <div className={classes.text} data-wrap={wrap} data-numbered={numbered || undefined}>
      {lines}
    </div>
  );
}

export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n|\r|\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Hive's field separator, for one, would be invisible. */
function pictureOf(control: string): string {
  return control < " " ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : control;
}

function coloured(line: string): ReactNode {
  return line.split(JSON_TOKEN).map((part, index) => {
    if (index % 2 === 0) return part;
    const kind = part.endsWith(":") ? "key" : part.startsWith('"') ? "string" : "literal";
    return kind === "key" ? (
      part
    ) : (
      <span key={index} className={classes[kind]}>
        {part}
      </span>
    );
  });
}
