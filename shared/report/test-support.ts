import { TASK_GROUP, type Counters } from "../counters.ts";
import type { AttemptFinished, AttemptStarted, JobEvent, JobFinished } from "../job-events.ts";
import { attemptIdOf, taskIdOf, taskTypeOf } from "../job-ids.ts";

/** Makes one job's events, a millisecond apart. A task is "m0" or "r2", and its retry "m0.1". */
export class JobScript {
  readonly #id: string;
  #time: number;

  constructor(id = "job_1_0001", time: number = Date.now()) {
    this.#id = id;
    this.#time = time;
  }

  start(maps: number, reduces: number, submitted: object = {}): JobEvent[] {
    const job = { jobId: this.#id, name: "word count", user: "ada", queue: "default" };
    return [
      { type: "jobSubmitted", time: this.#time++, ...job, inputs: ["/in"], ...submitted },
      { type: "jobStarted", time: this.#time++, maps, reduces },
    ];
  }

  begin(attempt: string): AttemptStarted {
    const ids = this.#about(attempt);
    return { type: "attemptStarted", ...ids, taskType: taskTypeOf(ids.taskId), node: "node1" };
  }

  progress(attempt: string, progress: number, counters: Counters = {}): JobEvent {
    return { type: "attemptProgress", ...this.#about(attempt), progress, phase: "MAP", counters };
  }

  end(attempt: string, outcome: Partial<AttemptFinished> = {}): AttemptFinished {
    const success = { state: "SUCCEEDED", counters: {}, phaseEnds: {} } as const;
    return { type: "attemptFinished", ...this.#about(attempt), ...success, ...outcome };
  }

  finish(outcome: Partial<JobFinished> = {}): JobFinished {
    const time = this.#time++;
    return { type: "jobFinished", time, state: "SUCCEEDED", jobCounters: {}, ...outcome };
  }

  #about(attempt: string): { time: number; taskId: string; attemptId: string } {
    const [index, retry = 0] = attempt.slice(1).split(".").map(Number);
    const taskId = taskIdOf(this.#id, attempt.startsWith("m") ? "MAP" : "REDUCE", index);
    return { time: this.#time++, taskId, attemptId: attemptIdOf(taskId, retry) };
  }
}

export function records(count: number): Counters {
  return { [TASK_GROUP]: { MAP_INPUT_RECORDS: count } };
}
