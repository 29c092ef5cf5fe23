import type { Diagnostic } from "../../../shared/job-events.ts";

const CONTEXT_LINES = 2;
const MAX_LINE = 200;

/** Numbers some lines from `firstLine` on, and marks one. */
export function codeFrame(lines: readonly string[], firstLine: number, marked: number): string {
  const width = String(firstLine + lines.length - 1).length;
  return lines
    .map((text, index) => {
      const line = firstLine + index;
      const gutter = `${line === marked ? ">" : " "} ${String(line).padStart(width)} |`;
      return `${gutter} ${text.slice(0, MAX_LINE)}`.trimEnd();
    })
    .join("\n");
}

export function sourceAt(
  file: string,
  text: string,
  line: number,
): NonNullable<Diagnostic["source"]> {
  const firstLine = Math.max(1, line - CONTEXT_LINES);
  const lines = text
    .trimEnd()
    .split(/\r\n?|\n/)
    .slice(firstLine - 1, line + CONTEXT_LINES);
  return { file, line, frame: codeFrame(lines, firstLine, line) };
}
