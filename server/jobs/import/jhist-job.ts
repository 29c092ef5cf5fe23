import type {
  AttemptFinished,
  AttemptStarted,
  JobEvent,
  JobFinished,
  JobStarted,
  JobSubmitted,
} from "../../../shared/job-events.ts";
import { taskTypeOf } from "../../../shared/job-ids.ts";
import { inFile } from "../../formats/damaged-data.ts";
import { paced } from "../paced.ts";
import { type ImportedJob, refusal } from "./imported-job.ts";
import { javaDiagnostic } from "./java-diagnostic.ts";
import { countersOf, displayNamesOf, totalsOf } from "./jhist-counters.ts";
import type { JhistRecord } from "./jhist-records.ts";
import { readJhist } from "./read-jhist.ts";

type AttemptEnd = Extract<JhistRecord, { finishTime: number; attemptId: string }>;

export async function jobFromJhist(bytes: Buffer, fileName: string): Promise<ImportedJob> {
  const job = new JhistJob();
  try {
    for await (const record of paced(readJhist(bytes))) job.add(record);
  } catch (error) {
    throw inFile(error, fileName);
  }
  const { submitted, started, events, finished } = job;
  if (!submitted || !finished) {
    throw refusal(
      fileName,
      `it does not hold the job's ${submitted ? "end" : "submission"}, so it is cut short or the job was still running. Copy the whole file from JobHistory's "done" folder.`,
    );
  }
  return [submitted, ...(started ? [started] : []), ...events, finished];
}

/** Follows Hadoop's JobHistoryParser, where later records correct earlier ones. */
class JhistJob {
  submitted: JobSubmitted | undefined;
  started: JobStarted | undefined;
  finished: JobFinished | undefined;
  readonly events: JobEvent[] = [];
  /** Where each attempt's start is among the events. */
  readonly #attemptStarts = new Map<string, number>();

  add(record: JhistRecord): void {
    if ("taskid" in record) return this.#addTaskRecord(record);
    switch (record.kind) {
      case "AMStarted":
        this.events.push({
          type: "masterStarted",
          time: record.startTime,
          containerId: record.containerId,
          nodeId: `${record.nodeManagerHost}:${record.nodeManagerPort}`,
          nodeHttpAddress: `${record.nodeManagerHost}:${record.nodeManagerHttpPort}`,
        });
        break;
      case "JobSubmitted":
        this.submitted = {
          type: "jobSubmitted",
          time: record.submitTime,
          jobId: record.jobid,
          name: record.jobName,
          user: record.userName,
          queue: record.jobQueueName,
          inputs: [],
          importedFrom: "jhist",
        };
        break;
      case "JobInited": {
        const { launchTime: time, totalMaps: maps, totalReduces: reduces, uberized } = record;
        this.started = { type: "jobStarted", time, maps, reduces, uberized };
        break;
      }
      case "JobInfoChange":
        this.submitted &&= { ...this.submitted, time: record.submitTime };
        this.started &&= { ...this.started, time: record.launchTime };
        break;
      case "JobQueueChange":
        this.submitted &&= { ...this.submitted, queue: record.jobQueueName };
        break;
      case "JobFinished":
        this.finished = {
          type: "jobFinished",
          time: record.finishTime,
          state: "SUCCEEDED",
          jobCounters: {},
          totals: totalsOf({
            total: record.totalCounters,
            map: record.mapCounters,
            reduce: record.reduceCounters,
          }),
          displayNames: displayNamesOf(record.totalCounters),
        };
        break;
      case "JobUnsuccessfulCompletion":
        this.finished = {
          type: "jobFinished",
          time: record.finishTime,
          state: unsuccessfulState(record.jobStatus),
          jobCounters: {},
          totals: { total: {} },
          diagnostic: javaDiagnostic(record.diagnostics),
        };
    }
  }

  #addTaskRecord(record: Extract<JhistRecord, { taskid: string }>): void {
    const task = { taskId: record.taskid, taskType: taskTypeOf(record.taskid) };
    if (record.kind === "TaskStarted") {
      this.events.push({ type: "taskStarted", time: record.startTime, ...task });
    } else if (record.kind === "TaskFinished" || record.kind === "TaskFailed") {
      const state = "status" in record ? unsuccessfulState(record.status) : "SUCCEEDED";
      this.events.push({ type: "taskFinished", time: record.finishTime, ...task, state });
    } else if (record.kind === "TaskAttemptStarted") {
      const { startTime: time, attemptId, containerId } = record;
      const node = `${record.trackerName}:${record.httpPort}`;
      this.#attemptStarts.set(attemptId, this.events.length);
      this.events.push({ type: "attemptStarted", time, ...task, attemptId, node, containerId });
    } else {
      const index = this.#attemptStarts.get(record.attemptId);
      // Hadoop too leaves out an attempt that was killed before it began.
      if (index === undefined) return;
      const start = this.events[index] as AttemptStarted;
      this.events[index] = { ...start, rack: record.rackname };
      this.events.push(attemptFinished(record, start.time));
    }
  }
}

function attemptFinished(record: AttemptEnd, startTime: number): AttemptFinished {
  const common = {
    type: "attemptFinished",
    time: record.finishTime > 0 ? record.finishTime : startTime,
    attemptId: record.attemptId,
    taskId: record.taskid,
    counters: countersOf(record.counters),
  } as const;
  if (record.kind === "TaskAttemptUnsuccessfulCompletion") {
    const state = unsuccessfulState(record.status);
    return { ...common, state, phaseEnds: {}, diagnostic: javaDiagnostic(record.error) };
  }
  const phaseEnds =
    record.kind === "ReduceAttemptFinished"
      ? { SHUFFLE: record.shuffleFinishTime, SORT: record.sortFinishTime, REDUCE: common.time }
      : { MAP: record.mapFinishTime, SORT: common.time };
  // Hadoop writes 0 for a phase whose end it never saw.
  const seen = Object.entries(phaseEnds).filter(([, time = 0]) => time > 0);
  return {
    ...common,
    state: "SUCCEEDED",
    status: record.state,
    phaseEnds: Object.fromEntries(seen),
  };
}

function unsuccessfulState(status: string): "FAILED" | "KILLED" {
  return status.startsWith("KILL") ? "KILLED" : "FAILED";
}
