import { toBase64 } from "@exodus/bytes/base64.js";
import type { Example } from "../../../../../shared/examples.ts";
import type { JobCode, RunFailure } from "../../../../../shared/job-code.ts";
import type { JobRequest, Setting, SideFile } from "../../../../../shared/job-request.ts";
import { baseName } from "../../../../../shared/paths.ts";
import { valueOf } from "./settings.ts";

export const STREAMING_EXAMPLE = "streaming";

/** The job being put together. Browsers keep these, so a new field must be optional. */
export interface Draft {
  /** What runs unless there is code. */
  readonly example: string;
  readonly code?: JobCode;
  readonly inputs: readonly string[];
  readonly sideFiles: readonly SideFile[];
  readonly settings: readonly Setting[];
  /** With none, a fresh folder is proposed. */
  readonly output?: string;
  /** The stored folder that the code was opened from or last saved in. */
  readonly folder?: string;
  /** Why the run that this started from failed. */
  readonly failure?: RunFailure;
  /** The code has changed since it was last saved or launched. */
  readonly isUnsaved?: boolean;
}

export type ChangeDraft = (changes: Partial<Draft> | ((latest: Draft) => Partial<Draft>)) => void;

export function storedSideFile(path: string): SideFile {
  return { name: baseName(path), path };
}

/** A short name, fit for a folder. */
export function nameOf({ example, code }: Draft): string {
  if (!code) return example;
  return code.program.kind === "streaming"
    ? "streaming"
    : code.sources[0].name.replace(/(?<=.)\.\w+$/, "");
}

/** The draft's settings, and a sample value for each of the example's own that it lacks. */
export function withParameters({ settings }: Draft, example: Example | undefined): Setting[] {
  const unset =
    example?.parameters.filter(({ name }) => valueOf(settings, name) === undefined) ?? [];
  return [...unset.map(({ name, sample }) => ({ name, value: sample })), ...settings];
}

/** All of a request but its output, which a try has no need of. */
export function toRequest(draft: Draft, example: Example | undefined): Omit<JobRequest, "output"> {
  const { code, inputs, sideFiles } = draft;
  const scripts = code?.program.kind === "streaming" ? code.sources : [];
  return {
    program: programOf(draft),
    inputs: [...inputs],
    files: [
      ...scripts.map(({ name, text }) => ({
        name,
        base64: toBase64(new TextEncoder().encode(text)),
      })),
      ...sideFiles,
    ],
    conf: withParameters(draft, example),
  };
}

function programOf({ example, code }: Draft): JobRequest["program"] {
  if (!code) return { kind: "example", name: example };
  const { program, sources } = code;
  return program.kind === "source"
    ? { kind: "source", fileName: sources[0].name, code: sources[0].text }
    : program;
}
