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

/** The job of a task, an attempt or an application. */
export function jobIdOf(id: string): string {
  return ["job", ...id.split("_").slice(1, 3)].join("_");
}

/** A job and its YARN application share their numbers. */
export function applicationIdOf(jobId: string): string {
  return jobId.replace("job", "application");
}

/** `attempt_1_0002_m_000003_0` gives `task_1_0002_m_000003`. */
export function taskOfAttempt(attemptId: string): string {
  return attemptId.replace(/^attempt(.*)_\d+$/, "task$1");
}

/** `task_1_0002_m_000003` gives `m_000003`, which is enough within one job. */
export function shortId(taskOrAttemptId: string): string {
  return taskOrAttemptId.split("_").slice(3).join("_");
}
