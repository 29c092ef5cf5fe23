import type { ByteRange } from "./bytes.ts";
import type { Counters } from "./counters.ts";
import type { TaskType } from "./job-ids.ts";

export type FinalState = "SUCCEEDED" | "FAILED" | "KILLED";
export type Phase = "MAP" | "SHUFFLE" | "SORT" | "REDUCE";

/** Why a job or an attempt failed. */
export interface Diagnostic {
  /** The cause itself, on its first line. */
  readonly message: string;
  /** A line of the user's source. `frame` is a few numbered lines around it. */
  readonly source?: { readonly file: string; readonly line: number; readonly frame: string };
  /** A stack trace, or the end of a script's standard error. */
  readonly trace?: string;
  /** The record that map was given. `text` is cut to a few hundred characters. */
  readonly record?: { readonly file: string; readonly offset: number; readonly text: string };
  /** The key that combine or reduce was given. */
  readonly key?: string;
}

export interface InputSlice extends ByteRange {
  readonly path: string;
}

export interface JobSubmitted {
  readonly type: "jobSubmitted";
  readonly time: number;
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  /** Absolute paths or globs. */
  readonly inputs: readonly string[];
  readonly output?: string;
}

export interface JobStarted {
  readonly type: "jobStarted";
  readonly time: number;
  readonly maps: number;
  readonly reduces: number;
}

export interface AttemptStarted {
  readonly type: "attemptStarted";
  readonly time: number;
  readonly attemptId: string;
  readonly taskId: string;
  readonly taskType: TaskType;
  readonly node: string;
  /** What a map reads: its first few slices, where many small files share a split. */
  readonly input?: readonly InputSlice[];
}

/** Counters are absolute for the attempt, here and when it finishes. */
export interface AttemptProgress {
  readonly type: "attemptProgress";
  readonly time: number;
  readonly attemptId: string;
  readonly taskId: string;
  /** From 0 to 1. */
  readonly progress: number;
  readonly phase: Phase;
  readonly status?: string;
  readonly counters: Counters;
}

export interface AttemptFinished {
  readonly type: "attemptFinished";
  readonly time: number;
  readonly attemptId: string;
  readonly taskId: string;
  readonly state: FinalState;
  readonly status?: string;
  readonly counters: Counters;
  /** When each phase that the attempt completed came to its end. */
  readonly phaseEnds: Partial<Record<Phase, number>>;
  readonly diagnostic?: Diagnostic;
}

export interface JobFinished {
  readonly type: "jobFinished";
  readonly time: number;
  readonly state: FinalState;
  /** Counters of the job itself, which no attempt has, such as the tasks launched. */
  readonly jobCounters: Counters;
  readonly diagnostic?: Diagnostic;
}

/** All that is known of a job, whoever ran it. Times are epoch milliseconds. */
export type JobEvent =
  | JobSubmitted
  | JobStarted
  | AttemptStarted
  | AttemptProgress
  | AttemptFinished
  | JobFinished;
