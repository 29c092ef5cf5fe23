/** The source of what a job sets in its own code, which wins over every other. */
export const JOB_CODE = "job code";

/** One property of a job's effective configuration. */
export interface ConfProperty {
  readonly name: string;
  readonly value: string;
  /** "default", "-D", "job code" or the name of a configuration file. */
  readonly source: string;
  /** What the user should know: it has no effect here, looks like a typo, or overrode a -D. */
  readonly note?: string;
}

/** The value that holds, which is the last of its name. */
export function propertyOf(
  configuration: readonly ConfProperty[],
  name: string,
): string | undefined {
  return configuration.findLast((property) => property.name === name)?.value;
}

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** What is fixed about a job once it is accepted. */
export interface JobDetails {
  readonly configuration: readonly ConfProperty[];
  /** The job's main file first. */
  readonly sources: readonly SourceFile[];
  /** `version` is the same for two jobs only if they read the same files, unchanged. */
  readonly input?: { readonly files: number; readonly bytes: number; readonly version: string };
}

export interface AttemptLogs {
  readonly stdout: string;
  readonly stderr: string;
}
