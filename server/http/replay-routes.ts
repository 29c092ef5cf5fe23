import { z } from "zod";
import { jobRequestSchema } from "../../shared/job-request.ts";
import type { EmbeddedRunner } from "../engine/embedded-runner.ts";
import { preflight } from "../engine/plan/preflight.ts";
import { checkJob, followRow, tryJob } from "../engine/replay/replays.ts";
import type { Jobs } from "../jobs/index.ts";
import { earlierRun } from "../jobs/job-code.ts";
import { closeSignal } from "./close-signal.ts";
import { defineRoute, type Route } from "./route.ts";

const position = z.number().int().min(0);
const sampledRequest = jobRequestSchema.extend({ output: z.string().default("") });

const tryBody = sampledRequest.extend({
  records: z.number().int().min(1).max(1000).default(20),
  from: z
    .object({ file: z.string(), offset: position, splitStart: position.default(0) })
    .optional()
    .describe("A record to start at, and the start of the split that held it."),
});

const followBody = z.object({
  text: z.string().describe("A line of the job's output."),
  file: z.string().optional().describe("The name of the output file that holds it."),
});

/** Looking into a job without running it in full. None of these stores anything. */
export function replayRoutes(engine: EmbeddedRunner, { history, outputs }: Jobs): Route[] {
  return [
    defineRoute({
      method: "get",
      path: "/api/jobs/:id/code",
      summary: "Get a job's code, inputs, settings and failure, to start another from",
      handle: ({ params }) => earlierRun(history, outputs, params.id),
    }),
    defineRoute({
      method: "post",
      path: "/api/jobs/preflight",
      summary: "Size up a job's input and find reasons for refusal, without running its code",
      body: jobRequestSchema.extend({ inputs: z.array(z.string().min(1)) }),
      handle: ({ user, body }) => engine.borrow(user, ({ planning }) => preflight(body, planning)),
    }),
    defineRoute({
      method: "post",
      path: "/api/jobs/try",
      summary: "Run a job on its first records, and show each stage",
      body: tryBody,
      handle: ({ user, body, response }) =>
        engine.borrow(user, (workspace) => tryJob(workspace, body, body, closeSignal(response))),
    }),
    defineRoute({
      method: "post",
      path: "/api/jobs/check",
      summary: "Run a sample with other combining, splits and value order, and compare the results",
      body: sampledRequest,
      handle: ({ user, body, response }) =>
        engine.borrow(user, (workspace) => checkJob(workspace, body, closeSignal(response))),
    }),
    defineRoute({
      method: "post",
      path: "/api/jobs/:id/follow",
      summary: "Replay a job to show where one row of its output came from",
      body: followBody,
      handle({ params: { id }, body, response }) {
        const request = history.request(id);
        const target = { row: body, inputVersion: history.details(id).input?.version };
        return engine.borrow(history.summary(id).user, (workspace) =>
          followRow(workspace, request, target, closeSignal(response)),
        );
      },
    }),
  ];
}
