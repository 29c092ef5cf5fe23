import { counterValue, TASK_GROUP } from "../counters.ts";
import type { TaskType } from "../job-ids.ts";
import { countedAttempt, type TaskReport } from "./job-report.ts";

export interface TimeRange {
  readonly from: number;
  readonly to: number;
}

/**
 * The records that tasks of one type took in each second, for equal steps of `range`. Only totals
 * are kept, so each attempt's are spread evenly over its time.
 */
export function throughput(
  tasks: readonly TaskReport[],
  type: TaskType,
  range: TimeRange,
  steps: number,
): number[] {
  const rates = Array.from({ length: steps }, () => 0);
  const stepOf = (time: number): number => ((time - range.from) / (range.to - range.from)) * steps;
  for (const task of tasks) {
    const attempt = task.type === type ? countedAttempt(task) : undefined;
    if (!attempt) continue;
    const records = counterValue(attempt.counters, TASK_GROUP, `${type}_INPUT_RECORDS`) ?? 0;
    const duration = Math.max(1, attempt.updateTime - attempt.startTime);
    const [first, last] = [stepOf(attempt.startTime), stepOf(attempt.startTime + duration)];
    for (let step = Math.max(0, Math.floor(first)); step < Math.min(steps, last); step++) {
      const covered = Math.min(last, step + 1) - Math.max(first, step);
      rates[step] += (covered * records * 1000) / duration;
    }
  }
  return rates;
}
