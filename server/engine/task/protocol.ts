import type { Counters } from "../../../shared/counters.ts";
import type { InputKind } from "../../../shared/job-api/types.ts";
import type { AttemptLogs } from "../../../shared/job-details.ts";
import type { Diagnostic, HotKey, InputSlice, Phase } from "../../../shared/job-events.ts";
import type { StreamingProgram } from "../../../shared/job-request.ts";
import type { FileLocation, OutputTarget, WrittenFile } from "../../fs/task-io.ts";
import type { ConfEntries } from "../conf/job-conf.ts";
import type { Probe, TaskTrace } from "../replay/probe.ts";

// What a runner and its task processes say to each other, as JSON.

/** The name of a job's bundle in stack traces. */
export const BUNDLE_NAME = "howdah-job.cjs";

export type TaskProgram = { readonly kind: "bundle"; readonly code: string } | StreamingProgram;

/** What all of a job's tasks share. */
export interface JobPlan {
  readonly program: TaskProgram;
  readonly conf: ConfEntries;
  readonly records: InputKind;
  /** For sorted runs. It goes when the job ends. */
  readonly scratchFolder: string;
  readonly sideFilesFolder: string;
  readonly scheme: "HDFS" | "FILE";
  readonly target: OutputTarget;
  /** The first task waits for a debugger on this port. */
  readonly inspectPort?: number;
}

export interface SplitSlice extends InputSlice {
  readonly location: FileLocation;
}

export type TaskWork =
  | { readonly type: "MAP"; readonly slices: readonly SplitSlice[] }
  | { readonly type: "REDUCE"; readonly runs: readonly string[]; readonly maps: number };

export interface AttemptOrder {
  readonly attemptId: string;
  readonly taskId: string;
  readonly index: number;
  readonly work: TaskWork;
  /** Makes the attempt part of a replay, which writes no output. */
  readonly probe?: Probe;
}

export type Order =
  | { readonly type: "describe"; readonly code: string }
  /** The plan comes only with a process's first attempt. */
  | { readonly type: "run"; readonly plan?: JobPlan; readonly attempt: AttemptOrder };

/** What a job's code says of itself. */
export interface JobDescription {
  readonly input: InputKind;
  readonly conf: ConfEntries;
}

export interface Snapshot {
  readonly progress: number;
  readonly phase: Phase;
  readonly phaseEnds: Partial<Record<Phase, number>>;
  readonly status?: string;
  readonly counters: Counters;
  readonly hotKeys?: readonly HotKey[];
  readonly spills?: number;
  readonly trace?: TaskTrace;
}

export interface AttemptOutput {
  /** Names of files in the scratch folder. */
  readonly runs: readonly string[];
  readonly files: readonly WrittenFile[];
}

export interface Failure extends Diagnostic {
  /** Another attempt would plainly fail the same way. */
  readonly isCertain: boolean;
}

export type Notice =
  | { readonly type: "progress"; readonly snapshot: Snapshot }
  | { readonly type: "log"; readonly stream: keyof AttemptLogs; readonly text: string }
  /** The streaming script that is now running, whose memory counts as the task's. */
  | { readonly type: "script"; readonly pid?: number };

export type Reply =
  | { readonly type: "described"; readonly description: JobDescription }
  | { readonly type: "succeeded"; readonly snapshot: Snapshot; readonly output: AttemptOutput }
  | { readonly type: "failed"; readonly snapshot?: Snapshot; readonly failure: Failure };
