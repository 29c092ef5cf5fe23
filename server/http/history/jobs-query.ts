import { z } from "zod";
import { JOB_STATES } from "../../../shared/report/job-report.ts";

/** As in Hadoop, a parameter left empty is one left out. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return z.preprocess((value) => (value === "" ? undefined : value), schema.optional());
}

const time = optional(z.coerce.number().min(0));

/** Hadoop's states that no job here passes through are valid, and match nothing. */
const state = z
  .enum([...JOB_STATES, "INITED", "KILL_WAIT", "ERROR"])
  .transform((wanted) => JOB_STATES.filter((known) => known === wanted));

export const jobsQuery = z
  .object({
    user: optional(z.string()),
    queue: optional(z.string()),
    state: optional(state),
    limit: optional(z.coerce.number().int().min(1)),
    startedTimeBegin: time,
    startedTimeEnd: time,
    finishedTimeBegin: time,
    finishedTimeEnd: time,
  })
  .refine(
    ({ startedTimeBegin = 0, startedTimeEnd = Infinity }) => startedTimeBegin <= startedTimeEnd,
    "startedTimeEnd must be greater than startedTimeBegin",
  )
  .refine(
    ({ finishedTimeBegin = 0, finishedTimeEnd = Infinity }) => finishedTimeBegin <= finishedTimeEnd,
    "finishedTimeEnd must be greater than finishedTimeBegin",
  );

export const tasksQuery = z.object({ type: optional(z.enum(["m", "r"])) });
