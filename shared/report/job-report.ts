import type { CounterNames, Counters } from "../counters.ts";
import type {
  CounterTotals,
  Diagnostic,
  FinalState,
  HotKey,
  InputSlice,
  JobSubmitted,
  MasterStarted,
  Phase,
} from "../job-events.ts";
import type { TaskType } from "../job-ids.ts";

export const JOB_STATES = ["NEW", "RUNNING", "SUCCEEDED", "FAILED", "KILLED"] as const;
export type JobState = (typeof JOB_STATES)[number];
export type TaskState = "RUNNING" | FinalState;

export interface AttemptReport {
  readonly id: string;
  readonly state: TaskState;
  readonly node: string;
  readonly rack?: string;
  readonly containerId?: string;
  readonly input?: readonly InputSlice[];
  readonly startTime: number;
  /** When it was last heard from: its finish time, once it has ended. */
  readonly updateTime: number;
  readonly progress: number;
  readonly phase: Phase;
  readonly phaseEnds: Partial<Record<Phase, number>>;
  readonly status?: string;
  readonly counters: Counters;
  readonly hotKeys?: readonly HotKey[];
  readonly spills?: number;
  readonly diagnostic?: Diagnostic;
}

export interface TaskReport {
  readonly id: string;
  readonly type: TaskType;
  readonly state: TaskState;
  readonly startTime: number;
  readonly finishTime?: number;
  readonly attempts: readonly AttemptReport[];
}

/** What a list shows of a job. */
export interface JobSummary {
  readonly id: string;
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly state: JobState;
  readonly output?: string;
  readonly importedFrom?: JobSubmitted["importedFrom"];
  readonly cluster?: string;
  readonly isForeign?: true;
  readonly submitTime: number;
  readonly startTime?: number;
  readonly finishTime?: number;
  readonly maps: number;
  readonly reduces: number;
  readonly mapsCompleted: number;
  readonly reducesCompleted: number;
  /** From 0 to 1. */
  readonly mapProgress: number;
  readonly reduceProgress: number;
}

/** A report but for its tasks. */
export interface JobOutline extends JobSummary {
  /** The number of the last event folded in: ask for the events after it. */
  readonly seq: number;
  /** The time of the latest event. */
  readonly updateTime: number;
  readonly inputs: readonly string[];
  readonly uberized: boolean;
  readonly masters: readonly MasterStarted[];
  readonly jobCounters: Counters;
  readonly totals?: CounterTotals;
  readonly displayNames?: CounterNames;
  readonly diagnostic?: Diagnostic;
}

export interface JobReport extends JobOutline {
  /** Those that have begun, in the order in which they did. */
  readonly tasks: readonly TaskReport[];
}

/** Whether Howdah has the job's code, to show it or run it again. */
export function hasProgram({ importedFrom, isForeign }: JobSummary): boolean {
  return !importedFrom && !isForeign;
}

export function isFinal(state: JobState): state is FinalState {
  return state !== "NEW" && state !== "RUNNING";
}

/** The attempt whose work stands: the one that succeeded, else the furthest of those running. */
export function countedAttempt({ attempts }: TaskReport): AttemptReport | undefined {
  let furthest: AttemptReport | undefined;
  for (const attempt of attempts) {
    if (attempt.state === "SUCCEEDED") return attempt;
    if (attempt.state === "RUNNING" && attempt.progress >= (furthest?.progress ?? 0)) {
      furthest = attempt;
    }
  }
  return furthest;
}

export function attemptsOf({ tasks }: JobReport, type?: TaskType): AttemptReport[] {
  const attempts: AttemptReport[] = [];
  for (const task of tasks) if (!type || task.type === type) attempts.push(...task.attempts);
  return attempts;
}

export function summaryOf(report: JobOutline): JobSummary {
  const { id, name, user, queue, state, output, importedFrom, cluster, isForeign } = report;
  const { submitTime, startTime, finishTime } = report;
  const { maps, reduces, mapsCompleted, reducesCompleted, mapProgress, reduceProgress } = report;
  const times = { submitTime, startTime, finishTime };
  const work = { maps, reduces, mapsCompleted, reducesCompleted, mapProgress, reduceProgress };
  return {
    id,
    name,
    user,
    queue,
    state,
    output,
    importedFrom,
    cluster,
    isForeign,
    ...times,
    ...work,
  };
}

/** A report with its running attempts lasting until `now`, so that a silent one is seen to go on. */
export function asOf(report: JobReport, now: number): JobReport {
  if (isFinal(report.state)) return report;
  const updateTime = Math.max(report.updateTime, now);
  const extend = (attempt: AttemptReport): AttemptReport =>
    attempt.state === "RUNNING" ? { ...attempt, updateTime } : attempt;
  const tasks = report.tasks.map((task) =>
    task.state === "RUNNING" ? { ...task, attempts: task.attempts.map(extend) } : task,
  );
  return { ...report, updateTime, tasks };
}
