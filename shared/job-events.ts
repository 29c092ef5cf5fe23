import type { ByteRange } from "./bytes.ts";
import type { CounterNames, Counters } from "./counters.ts";
import type { TaskType } from "./job-ids.ts";

export type FinalState = "SUCCEEDED" | "FAILED" | "KILLED";
export type Phase = "MAP" | "SHUFFLE" | "SORT" | "REDUCE";

/** Why a job or an attempt failed. */
export interface Diagnostic {
  /** The cause itself, on its first line. */
  readonly message: string;
  /** The message is all Howdah's own words, as for a time-out, so any share link may show it. */
  readonly quotesNothing?: boolean;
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

/** Comes again for a job found on a cluster, once its paths are known. */
export interface JobSubmitted {
  readonly type: "jobSubmitted";
  readonly time: number;
  readonly jobId: string;
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  /** Absolute paths or globs. */
  readonly inputs: readonly string[];
  readonly output?: string;
  /** Set for a job that ran elsewhere, whose paths are not on this server. */
  readonly importedFrom?: "jhist" | "console";
  /** Set for a job on YARN: its cluster, such as `hdfs://mycluster`, which starts its paths too. */
  readonly cluster?: string;
  /** Set for a cluster's job that Hadoop's own client submitted, whose program is not here. */
  readonly isForeign?: true;
}

/** On YARN, an application master began an attempt at the whole job. */
export interface MasterStarted {
  readonly type: "masterStarted";
  readonly time: number;
  readonly containerId: string;
  readonly nodeId: string;
  readonly nodeHttpAddress: string;
}

export interface JobStarted {
  readonly type: "jobStarted";
  readonly time: number;
  readonly maps: number;
  readonly reduces: number;
  readonly uberized?: boolean;
}

/** Optional: a task's first attempt implies it. */
export interface TaskStarted {
  readonly type: "taskStarted";
  readonly time: number;
  readonly taskId: string;
  readonly taskType: TaskType;
}

/** Optional: without it, a task's state follows from its attempts. */
export interface TaskFinished {
  readonly type: "taskFinished";
  readonly time: number;
  readonly taskId: string;
  readonly taskType: TaskType;
  readonly state: FinalState;
}

export interface AttemptStarted {
  readonly type: "attemptStarted";
  readonly time: number;
  readonly attemptId: string;
  readonly taskId: string;
  readonly taskType: TaskType;
  readonly node: string;
  readonly rack?: string;
  readonly containerId?: string;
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

/** One of a reducer's largest groups. The key is the user's data. */
export interface HotKey {
  readonly key: string;
  readonly records: number;
}

/** May come twice: an attempt that succeeded can fail later, when its output is lost. */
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
  /** The largest first. Only Howdah's engine tells these, and how often a map spilled. */
  readonly hotKeys?: readonly HotKey[];
  readonly spills?: number;
  readonly diagnostic?: Diagnostic;
}

/** A total past 2^53, such as TeraGen's checksum, which a number holds only rounded. */
export interface ExactCounter {
  readonly column: "total" | "map" | "reduce";
  readonly group: string;
  readonly name: string;
  readonly digits: string;
}

export interface CounterTotals {
  readonly total: Counters;
  /** Missing where only the total is known, as in a job's console output. */
  readonly map?: Counters;
  readonly reduce?: Counters;
  readonly exact?: readonly ExactCounter[];
}

export interface JobFinished {
  readonly type: "jobFinished";
  readonly time: number;
  readonly state: FinalState;
  /** Counters of the job itself, which no attempt has, such as the tasks launched. */
  readonly jobCounters: Counters;
  /** Hadoop's own sums, which are shown in place of ours. */
  readonly totals?: CounterTotals;
  /** Names to show for counters outside the catalogue, where they differ from the real ones. */
  readonly displayNames?: CounterNames;
  readonly diagnostic?: Diagnostic;
}

/** All that is known of a job, whoever ran it. Times are epoch milliseconds. */
export type JobEvent =
  | JobSubmitted
  | MasterStarted
  | JobStarted
  | TaskStarted
  | TaskFinished
  | AttemptStarted
  | AttemptProgress
  | AttemptFinished
  | JobFinished;

/** Numbers rise within a job, with gaps: a progress event is dropped once it is out of date. */
export type NumberedEvent = JobEvent & { readonly seq: number };
