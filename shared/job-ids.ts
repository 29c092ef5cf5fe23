export type TaskType = "MAP" | "REDUCE";

/** `job_1_0002` gives `task_1_0002_m_000003`. */
export function taskIdOf(jobId: string, type: TaskType, index: number): string {
  const letter = type === "MAP" ? "m" : "r";
  return `task${jobId.slice("job".length)}_${letter}_${String(index).padStart(6, "0")}`;
}

/** `task_1_0002_m_000003` gives `attempt_1_0002_m_000003_0`. */
export function attemptIdOf(taskId: string, attempt: number): string {
  return `attempt${taskId.slice("task".length)}_${attempt}`;
}

export function taskTypeOf(taskOrAttemptId: string): TaskType {
  return taskOrAttemptId.includes("_r_") ? "REDUCE" : "MAP";
}
