import type { Diagnostic } from "../../../shared/job-events.ts";

/** Parts Hadoop's diagnostic text into its message and the stack trace that follows. */
export function javaDiagnostic(text: string | null | undefined): Diagnostic | undefined {
  if (!text?.trim()) return undefined;
  const traceStart = text.search(/\r?\n\tat /);
  if (traceStart < 0) return { message: text };
  return {
    message: text.slice(0, traceStart),
    trace: text.slice(traceStart).replace(/^\r?\n/, ""),
  };
}
