import type { SourceFile } from "./job-details.ts";
import type { Diagnostic } from "./job-events.ts";
import type { Program, Setting, SideFile } from "./job-request.ts";
import type { SampleStart } from "./replay.ts";

/** A job's program as an editor holds it. The answer of `GET /api/examples/:name/code`. */
export interface JobCode {
  /** A bundle has imports that are not on the server, so it can be read and run but not changed. */
  readonly program:
    | { readonly kind: "source" }
    | Extract<Program, { kind: "bundle" | "streaming" }>;
  /** The job file, or a streaming job's scripts. */
  readonly sources: readonly SourceFile[];
}

export interface RunFailure {
  readonly jobId: string;
  readonly diagnostic: Diagnostic;
  /** Where a try must start to begin with the record that broke the job. */
  readonly start?: SampleStart;
}

/** An earlier run as the start of a new one. The answer of `GET /api/jobs/:id/code`. */
export interface EarlierRun {
  readonly code: JobCode;
  readonly inputs: readonly string[];
  /** A free path like the one that it had. */
  readonly output: string;
  readonly settings: readonly Setting[];
  /** Those that are not among the code's sources. */
  readonly sideFiles: readonly SideFile[];
  readonly failure?: RunFailure;
}
