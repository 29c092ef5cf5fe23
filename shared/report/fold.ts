import type { JobEvent, JobSubmitted } from "../job-events.ts";
import type { TaskType } from "../job-ids.ts";
import { closeTask, foldTaskEvent } from "./fold-task.ts";
import { countedAttempt, type JobOutline, type JobReport, type TaskReport } from "./job-report.ts";

type AnyEvent = JobEvent & { readonly seq?: number };

/** The report after some more events. Changes neither argument. */
export function foldEvents(known: JobReport | undefined, events: Iterable<AnyEvent>): JobReport {
  const builder = new ReportBuilder(known);
  for (const event of events) builder.add(event);
  return builder.report();
}

/** Folds events one at a time. Only `report` takes longer as the tasks grow in number. */
export class ReportBuilder {
  #job: JobOutline | undefined;
  #seq: number;
  #updateTime: number;
  readonly #tasks = new Map<string, TaskReport>();
  readonly #running = new Map<string, TaskReport>();
  readonly #begun = { MAP: 0, REDUCE: 0 };
  readonly #completed = { MAP: 0, REDUCE: 0 };

  constructor(known?: JobReport) {
    this.#job = known;
    this.#seq = known?.seq ?? 0;
    this.#updateTime = known?.updateTime ?? -Infinity;
    for (const task of known?.tasks ?? []) this.#put(task, undefined);
  }

  /** The first of all is `jobSubmitted`. A numbered event that has been seen already is skipped. */
  add(event: AnyEvent): void {
    if (event.seq !== undefined && event.seq <= this.#seq) return;
    this.#seq = event.seq ?? this.#seq;
    this.#updateTime = Math.max(this.#updateTime, event.time);
    if ("taskId" in event) {
      const before = this.#tasks.get(event.taskId);
      return this.#put(foldTaskEvent(before, event), before);
    }
    const job = this.#job ?? newJob(event as JobSubmitted);
    this.#job = { ...job, ...changesOf(job, event) };
    if (event.type !== "jobFinished") return;
    for (const task of this.#tasks.values()) this.#put(closeTask(task, event.time), task);
  }

  task(id: string): TaskReport | undefined {
    return this.#tasks.get(id);
  }

  outline(): JobOutline {
    const job = { ...this.#job!, seq: this.#seq, updateTime: this.#updateTime };
    const [mapsCompleted, mapProgress] = this.#measure("MAP", job.maps);
    const [reducesCompleted, reduceProgress] = this.#measure("REDUCE", job.reduces);
    return { ...job, mapsCompleted, mapProgress, reducesCompleted, reduceProgress };
  }

  report(): JobReport {
    return { ...this.outline(), tasks: [...this.#tasks.values()] };
  }

  #put(task: TaskReport, before: TaskReport | undefined): void {
    if (task === before) return;
    if (!before) this.#begun[task.type] += 1;
    if (before?.state === "SUCCEEDED") this.#completed[task.type] -= 1;
    if (task.state === "SUCCEEDED") this.#completed[task.type] += 1;
    if (task.state === "RUNNING") this.#running.set(task.id, task);
    else this.#running.delete(task.id);
    this.#tasks.set(task.id, task);
  }

  #measure(type: TaskType, planned: number): [completed: number, progress: number] {
    const completed = this.#completed[type];
    if (this.#job!.state === "SUCCEEDED") return [this.#begun[type] > 0 ? completed : planned, 1];
    let done = completed;
    for (const task of this.#running.values()) if (task.type === type) done += taskProgress(task);
    return [completed, planned > 0 ? Math.min(1, done / planned) : 0];
  }
}

function changesOf(
  job: JobOutline,
  event: Exclude<JobEvent, { taskId: string }>,
): Partial<JobOutline> {
  switch (event.type) {
    case "jobSubmitted":
      return { inputs: event.inputs, output: event.output };
    case "masterStarted":
      return { masters: [...job.masters, event] };
    case "jobStarted": {
      const { time, maps, reduces, uberized = false } = event;
      return { state: "RUNNING", startTime: time, maps, reduces, uberized };
    }
    case "jobFinished": {
      const { time, state, jobCounters, totals, displayNames, diagnostic } = event;
      return { finishTime: time, state, diagnostic, jobCounters, totals, displayNames };
    }
  }
}

function newJob(event: JobSubmitted): JobOutline {
  const { jobId, name, user, queue, inputs, importedFrom, cluster, isForeign, time } = event;
  return {
    id: jobId,
    name,
    user,
    queue,
    inputs,
    importedFrom,
    cluster,
    isForeign,
    state: "NEW",
    seq: 0,
    submitTime: time,
    updateTime: time,
    maps: 0,
    reduces: 0,
    mapsCompleted: 0,
    reducesCompleted: 0,
    mapProgress: 0,
    reduceProgress: 0,
    uberized: false,
    masters: [],
    jobCounters: {},
  };
}

export function taskProgress(task: TaskReport): number {
  return countedAttempt(task)?.progress ?? 0;
}
