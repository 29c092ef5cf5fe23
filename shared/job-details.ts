/** One property of a job's effective configuration. */
export interface ConfProperty {
  readonly name: string;
  readonly value: string;
  /** "default", "-D", "job code" or the name of a configuration file. */
  readonly source: string;
  /** What the user should know: it has no effect here, looks like a typo, or overrode a -D. */
  readonly note?: string;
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
}

export interface AttemptLogs {
  readonly stdout: string;
  readonly stderr: string;
}
