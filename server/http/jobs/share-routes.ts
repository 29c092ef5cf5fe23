import { networkInterfaces } from "node:os";
import { z } from "zod";
import { SHARED_PARTS, type ShareLinkList } from "../../../shared/sharing.ts";
import type { Jobs } from "../../jobs/index.ts";
import { isLoopback } from "../access.ts";
import { defineRoute, type Route } from "../route.ts";

const settings = z.strictObject({
  shows: z.array(z.enum(SHARED_PARTS)).optional().describe("What it shows beyond the report."),
  expireTime: z.int().nullable().optional().describe("Epoch milliseconds, or null for never."),
});

/** Making and revoking links. `host` is the address that the server listens on. */
export function shareRoutes({ links, history }: Jobs, host: string): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/api/jobs/:id/shares",
      summary: "Make a link that opens this job's report at /share/TOKEN",
      body: settings.default({}),
      handle({ params, body, response }) {
        const { id } = history.summary(params.id);
        response.status(201).json(links.create(id, { shows: [], expireTime: null, ...body }));
      },
    }),
    defineRoute({
      method: "get",
      path: "/api/shares",
      summary: "List the share links that work",
      query: z.object({ job: z.string().optional() }),
      handle: ({ query }): ShareLinkList => ({
        links: links.list(query.job),
        networkHost: networkHost(host),
      }),
    }),
    defineRoute({
      method: "patch",
      path: "/api/shares/:token",
      summary: "Change what a link shows, or when it expires",
      body: settings,
      handle: ({ params, body }) => links.update(params.token, body),
    }),
    defineRoute({
      method: "delete",
      path: "/api/shares/:token",
      summary: "Revoke a link",
      handle: ({ params }) => links.revoke(params.token),
    }),
  ];
}

function networkHost(host: string): string | undefined {
  if (isLoopback(host)) return undefined;
  if (host !== "0.0.0.0" && host !== "::") return host;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((address) => address?.family === "IPv4" && !address.internal)?.address;
}
