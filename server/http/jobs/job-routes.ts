import { z } from "zod";
import { JOB_SORT_KEYS } from "../../../shared/job-list.ts";
import { jobRequestSchema } from "../../../shared/job-request.ts";
import { joinPath, parsePathUri } from "../../../shared/paths.ts";
import { JOB_STATES } from "../../../shared/report/job-report.ts";
import type { Jobs } from "../../jobs/index.ts";
import { sendList } from "../long-answer.ts";
import { defineRoute, type Route } from "../route.ts";

const wholeNumber = z.coerce.number().int().min(0);

const listQuery = z.object({
  search: z.string().optional().describe("Words in the id, name, user or paths, in any case."),
  user: z.string().optional(),
  state: z
    .string()
    .transform((states) => states.toUpperCase().split(","))
    .pipe(z.array(z.enum(JOB_STATES)))
    .optional()
    .describe(`Any of ${JOB_STATES.join(", ")}, with commas between.`),
  output: z
    .string()
    .transform((path) => (parsePathUri(path).scheme ? path : joinPath(path)))
    .optional()
    .describe("The output folder."),
  from: wholeNumber.optional().describe("The earliest submit time, in epoch milliseconds."),
  to: wholeNumber.optional().describe("The latest submit time."),
  sort: z.enum(JOB_SORT_KEYS).optional(),
  order: z.enum(["asc", "desc"]).optional(),
  offset: wholeNumber.optional(),
  limit: wholeNumber.default(100),
});

/** Starting, finding, stopping and deleting jobs. No share link reaches these. */
export function jobRoutes({ service, history, outputs }: Jobs): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/api/jobs",
      summary: "Start a job",
      body: jobRequestSchema,
      async handle({ body, user, response }) {
        const id = await service.submit(body, user);
        response.status(201).json({ id });
      },
    }),
    defineRoute({
      method: "get",
      path: "/api/jobs",
      summary: "List jobs, the newest first",
      query: listQuery,
      handle({ query, response }) {
        const { total, jobs } = history.list(query);
        return sendList(response, { total, jobs: [] }, jobs);
      },
    }),
    defineRoute({
      method: "get",
      path: "/api/job-users",
      summary: "List the users who have jobs",
      handle: () => ({ users: history.users() }),
    }),
    defineRoute({
      method: "post",
      path: "/api/jobs/:id/kill",
      summary: "Kill a job, and answer when it has ended",
      handle: ({ params, user }) => service.kill(params.id, user),
    }),
    defineRoute({
      method: "get",
      path: "/api/jobs/:id/rerun",
      summary: "Propose an output folder for running a job again",
      handle: async ({ params }) => ({ output: await outputs.freshPath(params.id) }),
    }),
    defineRoute({
      method: "post",
      path: "/api/jobs/:id/rerun",
      summary: "Run a job again, into the proposed folder or another, with any more settings",
      body: jobRequestSchema.pick({ output: true, conf: true }).partial().default({}),
      async handle({ params, body, response }) {
        const id = await service.rerun(params.id, body.output, body.conf);
        response.status(201).json({ id });
      },
    }),
    defineRoute({
      method: "delete",
      path: "/api/jobs/:id",
      summary: "Delete a job from the history, with its logs and share links but not its output",
      handle: ({ params }) => history.delete(params.id),
    }),
  ];
}
