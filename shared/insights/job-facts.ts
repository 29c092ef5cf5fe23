import { counterValue, INPUT_FORMAT_GROUP, TASK_GROUP } from "../counters.ts";
import { propertyOf, type JobDetails } from "../job-details.ts";
import type { CounterTotals } from "../job-events.ts";
import type { TaskType } from "../job-ids.ts";
import type { AttemptReport, JobReport } from "../report/job-report.ts";
import { counterTotals } from "../report/totals.ts";

export const MIB = 2 ** 20;

/** A task that succeeded, by the attempt that did. A cluster may not tell the counters of all. */
export interface DoneTask {
  readonly id: string;
  readonly attempt: AttemptReport;
  /** Without the shuffle, in which a reducer on a cluster mostly waits for maps. */
  readonly millis: number;
  readonly inputRecords: number;
  readonly inputBytes: number;
  /** A counter of the framework's, or 0. */
  count(name: string): number;
}

/** A job that has ended, in the terms that the rules ask about it. */
export class JobFacts {
  readonly report: JobReport;
  readonly details: JobDetails;
  readonly totals: CounterTotals;
  readonly tasks: Readonly<Record<TaskType, readonly DoneTask[]>>;
  /** Whether Hadoop ran the tasks, and not Howdah's engine. */
  readonly isOnHadoop: boolean;

  constructor(report: JobReport, details: JobDetails) {
    this.report = report;
    this.details = details;
    this.totals = counterTotals(report);
    this.tasks = { MAP: doneTasks(report, "MAP"), REDUCE: doneTasks(report, "REDUCE") };
    this.isOnHadoop = !!(report.importedFrom ?? report.cluster);
  }

  /** A counter over the whole job, or 0. */
  count(name: string, group: string = TASK_GROUP): number {
    return counterValue(this.totals.total, group, name) ?? 0;
  }

  /** Empty if the property is not set, or the job came without its configuration. */
  setting(name: string): string {
    return propertyOf(this.details.configuration, name)?.trim() ?? "";
  }

  /** Undefined unless it is positive: Hadoop writes 0 or -1 for "as you see fit". */
  amount(name: string): number | undefined {
    const value = Number(this.setting(name));
    return value > 0 ? value : undefined;
  }
}

function doneTasks(report: JobReport, type: TaskType): DoneTask[] {
  return report.tasks.flatMap(({ id, type: taskType, attempts }): DoneTask[] => {
    const attempt = attempts.find(({ state }) => state === "SUCCEEDED");
    if (!attempt?.counters[TASK_GROUP] || taskType !== type) return [];
    const count = (name: string): number => counterValue(attempt.counters, TASK_GROUP, name) ?? 0;
    const millis = attempt.updateTime - (attempt.phaseEnds.SHUFFLE ?? attempt.startTime);
    const inputRecords = count(`${type}_INPUT_RECORDS`);
    const inputBytes =
      type === "MAP"
        ? (counterValue(attempt.counters, INPUT_FORMAT_GROUP, "BYTES_READ") ?? 0)
        : count("REDUCE_SHUFFLE_BYTES");
    return [{ id, attempt, millis, inputRecords, inputBytes, count }];
  });
}
