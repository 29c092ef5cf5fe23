import { HowdahError } from "../../../shared/errors.ts";
import type { AttemptReport, TaskReport } from "../../../shared/report/job-report.ts";
import { taskCounters } from "../../../shared/report/totals.ts";
import type { JobHistory } from "../../jobs/job-history.ts";
import { defineRoute, type Route, type RouteInput } from "../route.ts";
import { answer, answerList } from "./answers.ts";
import { jobsQuery, tasksQuery } from "./jobs-query.ts";
import * as resources from "./resources.ts";

const ROOT = "/ws/v1/history";
const JOB = "/mapreduce/jobs/:id";
const TASK = `${JOB}/tasks/:task`;
const ATTEMPT = `${TASK}/attempts/:attempt`;

/** The release whose API this follows. */
const HADOOP_VERSION = "3.4.1";

type Params = RouteInput<unknown, unknown>["params"];

/** JobHistory's REST API, with the jobs that are still running too. */
export function historyRoutes(history: JobHistory): Route[] {
  const historyInfo = {
    startedOn: Date.now(),
    hadoopVersion: HADOOP_VERSION,
    hadoopBuildVersion: `${HADOOP_VERSION} as served by Howdah`,
    hadoopVersionBuiltOn: "",
  };
  const findTask = async ({ id, task }: Params): Promise<TaskReport> =>
    (await history.task(id, task)) ?? refuseMissing("task", task);
  const findAttempt = async (params: Params): Promise<AttemptReport> =>
    (await findTask(params)).attempts.find((known) => known.id === params.attempt) ??
    refuseMissing("attempt", params.attempt);

  return [
    resource("", "The history server", () => ({ historyInfo })),
    resource("/info", "The history server", () => ({ historyInfo })),
    defineRoute({
      method: "get",
      path: `${ROOT}/mapreduce/jobs`,
      summary: "Jobs, the newest first",
      query: jobsQuery,
      handle: ({ query, response }) =>
        answerList(response, "job", history.list(query).jobs, resources.listedJob),
    }),
    resource(JOB, "A job", async ({ id }) => ({
      job: resources.wholeJob(await history.report(id)),
    })),
    resource(`${JOB}/jobattempts`, "A job's masters", async ({ id }, host) => ({
      jobAttempts: { jobAttempt: resources.jobAttempts(await history.report(id), host) },
    })),
    resource(`${JOB}/counters`, "A job's counters", async ({ id }) => ({
      jobCounters: { id, counterGroup: resources.jobCounterGroups(await history.report(id)) },
    })),
    resource(`${JOB}/conf`, "A job's configuration", ({ id }, host) => ({
      conf: {
        path: `http://${host}/jobhistory/downloadconf/${id}`,
        property: resources.confProperties(history.details(id)),
      },
    })),
    defineRoute({
      method: "get",
      path: `${ROOT}${JOB}/tasks`,
      summary: "A job's tasks",
      query: tasksQuery,
      async handle({ params, query: { type }, response }) {
        const [{ tasks }, now] = [await history.report(params.id), Date.now()];
        const wanted = tasks.filter(({ id }) => !type || id.includes(`_${type}_`));
        await answerList(response, "task", wanted, (task) => resources.taskInfo(task, now));
      },
    }),
    resource(TASK, "A task", async (params) => ({
      task: resources.taskInfo(await findTask(params), Date.now()),
    })),
    resource(`${TASK}/counters`, "A task's counters", async (params) => ({
      jobTaskCounters: {
        id: params.task,
        taskCounterGroup: resources.taskCounterGroups(taskCounters(await findTask(params))),
      },
    })),
    resource(`${TASK}/attempts`, "A task's attempts", async (params) => {
      const { attempts } = await findTask(params);
      const taskAttempt = attempts.map((one) => resources.attemptInfo(one, Date.now()));
      return { taskAttempts: { taskAttempt } };
    }),
    resource(ATTEMPT, "An attempt", async (params) => ({
      taskAttempt: resources.attemptInfo(await findAttempt(params), Date.now()),
    })),
    resource(`${ATTEMPT}/counters`, "An attempt's counters", async (params) => ({
      jobTaskAttemptCounters: {
        id: params.attempt,
        taskAttemptCounterGroup: resources.taskCounterGroups((await findAttempt(params)).counters),
      },
    })),
  ];
}

function resource(
  path: string,
  summary: string,
  read: (params: Params, host: string) => object | Promise<object>,
): Route {
  return defineRoute({
    method: "get",
    path: ROOT + path,
    summary,
    handle: async ({ params, request, response }) =>
      answer(response, await read(params, request.host)),
  });
}

function refuseMissing(kind: string, id: string): never {
  throw new HowdahError("notFound", `${kind} not found with id ${id}`);
}
