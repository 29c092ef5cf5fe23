import { z } from "zod";

// The parts of Hadoop's Events.avpr that a report needs. Fields differ from version to version.

/** In one version a field is plain, and in another wrapped in its union's branch. */
function maybeWrapped<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null | undefined> {
  const unwrapped = z.preprocess((value) => Object.values(value ?? {}).at(0), schema);
  return z.union([schema, unwrapped]).nullish();
}

/** Past 2^53 it is a bigint, or from JSON its digits. */
const long = z.union([z.number(), z.bigint(), z.string().regex(/^-?\d+$/)]);
const time = z.int().min(-1).max(8e15);
const id = z.string().regex(/^\w+$/);
const named = { name: z.string(), displayName: z.string() };
const counters = z.object({
  groups: z.array(z.object({ ...named, counts: z.array(z.object({ ...named, value: long })) })),
});
export type JhistCounters = z.infer<typeof counters>;

const attemptEnd = {
  taskid: id,
  attemptId: id,
  finishTime: time,
  rackname: z.string().optional(),
  counters: maybeWrapped(counters),
};
const attemptFinished = {
  ...attemptEnd,
  state: z.string(),
  mapFinishTime: time.optional(),
  shuffleFinishTime: time.optional(),
  sortFinishTime: time.optional(),
};

function record<Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<Shape & { kind: z.ZodLiteral<Kind> }> {
  return z.object({ ...shape, kind: z.literal(kind) });
}

export const jhistRecord = z.discriminatedUnion("kind", [
  record("AMStarted", {
    startTime: time,
    containerId: z.string(),
    nodeManagerHost: z.string(),
    nodeManagerPort: z.int(),
    nodeManagerHttpPort: z.int(),
  }),
  record("JobSubmitted", {
    jobid: id,
    jobName: z.string(),
    userName: z.string(),
    submitTime: time,
    jobQueueName: z.string().default("default"),
  }),
  record("JobInited", {
    launchTime: time,
    totalMaps: z.int(),
    totalReduces: z.int(),
    uberized: z.boolean().optional(),
  }),
  record("JobInfoChange", { submitTime: time, launchTime: time }),
  record("JobQueueChange", { jobQueueName: z.string() }),
  record("JobFinished", {
    finishTime: time,
    totalCounters: counters,
    mapCounters: counters,
    reduceCounters: counters,
  }),
  record("JobUnsuccessfulCompletion", {
    finishTime: time,
    jobStatus: z.string(),
    diagnostics: maybeWrapped(z.string()),
  }),
  record("TaskStarted", { taskid: id, startTime: time }),
  record("TaskFinished", { taskid: id, finishTime: time }),
  record("TaskFailed", { taskid: id, finishTime: time, status: z.string() }),
  record("TaskAttemptStarted", {
    taskid: id,
    attemptId: id,
    startTime: time,
    trackerName: z.string(),
    httpPort: z.int(),
    containerId: z.string().optional(),
  }),
  record("MapAttemptFinished", attemptFinished),
  record("ReduceAttemptFinished", attemptFinished),
  record("TaskAttemptFinished", attemptFinished),
  record("TaskAttemptUnsuccessfulCompletion", {
    ...attemptEnd,
    status: z.string(),
    error: z.string(),
  }),
]);
export type JhistRecord = z.infer<typeof jhistRecord>;

export const KNOWN_KINDS: ReadonlySet<string> = new Set(
  jhistRecord.options.map((option) => option.shape.kind.value),
);
