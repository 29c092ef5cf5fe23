import type { JobRequest } from "../../../shared/job-request.ts";
import type { OutputStage } from "../../fs/job-storage.ts";
import { stageOutput } from "./output.ts";
import { prepareJob, type Planning, type PreparedJob } from "./prepare-job.ts";
import { planSplits, type Split } from "./splits.ts";

export interface PlannedJob extends PreparedJob {
  readonly splits: readonly Split[];
  readonly stage: OutputStage;
}

/** Works out all that a job will do, and throws for whatever can be known to be wrong by then. */
export async function planJob(request: JobRequest, planning: Planning): Promise<PlannedJob> {
  const job = await prepareJob(request, planning);
  const stage = await stageOutput(planning.storage, job, request.replace ?? false);
  planning.defer(() => stage.abort());
  return { ...job, stage, splits: await planSplits(job.files, job.format, job.conf) };
}
