import type { Response } from "express";
import { z } from "zod";
import { SHARED_PARTS } from "../../../shared/sharing.ts";
import type { Jobs } from "../../jobs/index.ts";
import type { JobView } from "../../jobs/job-view.ts";
import { closeSignal } from "../close-signal.ts";
import { jsonAround, sendPieces } from "../long-answer.ts";
import { defineRoute, type Route, type RouteInput } from "../route.ts";

export const eventsQuery = z.object({
  after: z.coerce.number().int().min(0).default(0).describe("The last `seq` already seen."),
  wait: z.stringbool().default(false).describe("If there is nothing new, wait up to 25 seconds."),
});

type Params = RouteInput<unknown, unknown>["params"];

/** One job's report, read-only: all of it for the token's holder, and what a link shows for it. */
export function reportRoutes(jobs: Jobs): Route[] {
  return [
    ...routesUnder("/api/jobs/:id", "token", ({ id }) => jobs.view(id, SHARED_PARTS)),
    ...routesUnder("/api/shared/:token", "shareLink", ({ token }) => jobs.sharedView(token)),
    defineRoute({
      method: "get",
      path: "/api/jobs/:id/logged-attempts",
      summary: "The attempts that printed something; for a job on a cluster, all of them",
      handle: async ({ params }) => ({ attempts: await jobs.history.attemptsWithLogs(params.id) }),
    }),
    defineRoute({
      method: "get",
      path: "/jobhistory/downloadconf/:id",
      summary: "A job's conf.xml, at JobHistory's address for it",
      handle: ({ params, response }) => sendConfXml(jobs.view(params.id, SHARED_PARTS), response),
    }),
  ];
}

function routesUnder(
  base: string,
  access: Route["access"],
  viewOf: (params: Params) => JobView,
): Route[] {
  const reader = (
    path: string,
    summary: string,
    read: (view: JobView, params: Params, response: Response) => unknown,
  ): Route => ({
    method: "get",
    path: base + path,
    summary,
    access,
    handle: ({ params, response }) => read(viewOf(params), params, response),
  });

  return [
    reader("", "A job's summary, and the parts of it that may be read", (view) => view.overview()),
    defineRoute({
      method: "get",
      path: `${base}/events`,
      summary: "A job's numbered events",
      access,
      query: eventsQuery,
      async handle({ params, query, response }) {
        if (query.wait) await viewOf(params).waitForEvents(query.after, closeSignal(response));
        // Looked up again, since a link may have been revoked in the meantime.
        const { pages } = viewOf(params).events(query.after);
        await sendPieces(response, "json", jsonAround({ events: [] }, pages));
      },
    }),
    reader("/details", "A job's configuration and source files", (view) => view.details()),
    reader("/conf.xml", "A job's configuration as Hadoop's XML", (view, _params, response) =>
      sendConfXml(view, response),
    ),
    reader("/attempts/:attempt/logs", "What an attempt printed", (view, { attempt }) =>
      view.logs(attempt),
    ),
    reader("/output", "A job's output files and their first lines", (view) => view.outputPreview()),
    reader("/output/largest", "The output lines that end in the largest numbers", (view) =>
      view.largestValues(),
    ),
  ];
}

async function sendConfXml(view: JobView, response: Response): Promise<void> {
  const { configuration } = view.details();
  const { formatConfXml } = await import("../../formats/conf-xml.ts");
  response.attachment(`${view.overview().job.id}_conf.xml`).send(formatConfXml(configuration));
}
