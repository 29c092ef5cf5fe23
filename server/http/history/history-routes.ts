import type { Request, Response } from "express";
import type { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import type { AttemptReport, TaskReport } from "../../../shared/report/job-report.ts";
import { taskCounters } from "../../../shared/report/totals.ts";
import type { JobHistory } from "../../jobs/job-history.ts";
import { defineRoute, type Route, type RouteInput } from "../route.ts";
import { jobsQuery, tasksQuery } from "./jobs-query.ts";
import * as resources from "./resources.ts";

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
  const findTask = ({ id, task }: Params): TaskReport =>
    history.report(id).tasks.find((known) => known.id === task) ?? refuseMissing("task", task);
  const findAttempt = (params: Params): AttemptReport =>
    findTask(params).attempts.find((known) => known.id === params.attempt) ??
    refuseMissing("attempt", params.attempt);

  return [
    resource("", "The history server", () => ({ historyInfo })),
    resource("/info", "The history server", () => ({ historyInfo })),
    resource(
      "/mapreduce/jobs",
      "Jobs, the newest first",
      ({ query }) => ({ jobs: { job: history.list(query).jobs.map(resources.listedJob) } }),
      jobsQuery,
    ),
    resource(JOB, "A job", ({ params }) => ({
      job: resources.wholeJob(history.report(params.id)),
    })),
    resource(`${JOB}/jobattempts`, "A job's masters", ({ params, request }) => ({
      jobAttempts: { jobAttempt: resources.jobAttempts(history.report(params.id), request.host) },
    })),
    resource(`${JOB}/counters`, "A job's counters", ({ params: { id } }) => ({
      jobCounters: { id, counterGroup: resources.jobCounterGroups(history.report(id)) },
    })),
    resource(`${JOB}/conf`, "A job's configuration", ({ params: { id }, request }) => ({
      conf: {
        path: `http://${request.host}/jobhistory/downloadconf/${id}`,
        property: resources.confProperties(history.details(id)),
      },
    })),
    resource(
      `${JOB}/tasks`,
      "A job's tasks",
      ({ params, query: { type } }) => {
        const { tasks } = history.report(params.id);
        const wanted = tasks.filter(({ id }) => !type || id.includes(`_${type}_`));
        return { tasks: { task: wanted.map((task) => resources.taskInfo(task, Date.now())) } };
      },
      tasksQuery,
    ),
    resource(TASK, "A task", ({ params }) => ({
      task: resources.taskInfo(findTask(params), Date.now()),
    })),
    resource(`${TASK}/counters`, "A task's counters", ({ params }) => ({
      jobTaskCounters: {
        id: params.task,
        taskCounterGroup: resources.taskCounterGroups(taskCounters(findTask(params))),
      },
    })),
    resource(`${TASK}/attempts`, "A task's attempts", ({ params }) => {
      const task = findTask(params);
      const taskAttempt = task.attempts.map((one) => resources.attemptInfo(task, one, Date.now()));
      return { taskAttempts: { taskAttempt } };
    }),
    resource(ATTEMPT, "An attempt", ({ params }) => ({
      taskAttempt: resources.attemptInfo(findTask(params), findAttempt(params), Date.now()),
    })),
    resource(`${ATTEMPT}/counters`, "An attempt's counters", ({ params }) => ({
      jobTaskAttemptCounters: {
        id: params.attempt,
        taskAttemptCounterGroup: resources.taskCounterGroups(findAttempt(params).counters),
      },
    })),
  ];
}

function resource<Query = undefined>(
  path: string,
  summary: string,
  read: (input: RouteInput<Query, undefined>) => object,
  query?: z.ZodType<Query>,
): Route {
  return defineRoute({
    method: "get",
    path: `/ws/v1/history${path}`,
    summary,
    query,
    handle: (input) => answer(input.request, input.response, read(input)),
  });
}

async function answer(request: Request, response: Response, body: object): Promise<void> {
  response.vary("Accept");
  if (request.accepts("json", "xml") !== "xml") {
    response.json(body);
    return;
  }
  const { default: XmlBuilder } = await import("fast-xml-builder");
  response
    .type("xml")
    .send(`<?xml version="1.0" encoding="UTF-8"?>${new XmlBuilder().build(body)}`);
}

function refuseMissing(kind: string, id: string): never {
  throw new HowdahError("notFound", `${kind} not found with id ${id}`);
}
