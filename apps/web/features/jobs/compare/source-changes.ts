import { structuredPatch } from "diff";
import type { SourceFile } from "../../../../../shared/job-details.ts";

/** Past this many changed lines, two files are shown as unrelated rather than matched up. */
const MOST_EDITS = 1000;

export interface ChangedLine {
  /** The run that alone has the line. */
  readonly side?: "a" | "b";
  readonly numbers: { readonly a?: number; readonly b?: number };
  readonly text: string;
}

export interface ChangedFile {
  readonly name: string;
  /** Runs of changed lines, each with a few around it. None if the files are too unlike. */
  readonly hunks: readonly (readonly ChangedLine[])[];
}

/** Files are paired by name, and the two main files with each other if their names differ. */
export function changedFiles(a: readonly SourceFile[], b: readonly SourceFile[]): ChangedFile[] {
  const named = (files: readonly SourceFile[], file: SourceFile): SourceFile | undefined =>
    files.find(({ name }) => name === file.name);
  const isRenamed = a.length > 0 && b.length > 0 && !named(b, a[0]) && !named(a, b[0]);
  const partners = a.map((file, index) => (index === 0 && isRenamed ? b[0] : named(b, file)));
  const pairs: (SourceFile | undefined)[][] = [
    ...a.map((file, index) => [file, partners[index]]),
    ...b.filter((file) => !partners.includes(file)).map((file) => [undefined, file]),
  ];
  return pairs.flatMap(([left, right]) => {
    const [before, after] = [linesOf(left), linesOf(right)];
    if (before === after) return [];
    const name = [...new Set([left?.name, right?.name])].filter(Boolean).join(" → ");
    return [{ name, hunks: hunksOf(before, after) }];
  });
}

/** Line ends are no change. */
function linesOf(file: SourceFile | undefined): string {
  return file ? `${file.text.replaceAll("\r\n", "\n").trimEnd()}\n` : "";
}

function hunksOf(before: string, after: string): ChangedLine[][] {
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const hunks = structuredPatch("", "", before, after, "", "", options)?.hunks ?? [];
  return hunks.map(({ oldStart: a, newStart: b, lines }) =>
    lines.map((line): ChangedLine => {
      const text = line.slice(1);
      if (line.startsWith("-")) return { side: "a", numbers: { a: a++ }, text };
      if (line.startsWith("+")) return { side: "b", numbers: { b: b++ }, text };
      return { numbers: { a: a++, b: b++ }, text };
    }),
  );
}
