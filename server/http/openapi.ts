import { z } from "zod";
import type { ZodOpenApiOperationObject, ZodOpenApiPathsObject } from "zod-openapi";
import manifest from "../../package.json" with { type: "json" };
import { defineRoute, type Route } from "./route.ts";

const PARAMETER = /[:*](\w+)/g;

const remoteException = z
  .object({
    RemoteException: z.object({
      exception: z.string(),
      javaClassName: z.string(),
      message: z.string(),
    }),
  })
  .meta({ id: "RemoteException" });

/** `routes`, and one more that describes them all. */
export function withOpenApi(routes: readonly Route[]): Route[] {
  let document: Promise<unknown> | undefined;
  const all: Route[] = [
    ...routes,
    defineRoute({
      method: "get",
      path: "/api/openapi.json",
      summary: "Describe these endpoints in OpenAPI 3.1",
      handle: () => (document ??= describe(all)),
    }),
  ];
  return all;
}

async function describe(routes: readonly Route[]): Promise<unknown> {
  const { createDocument } = await import("zod-openapi");
  const paths: ZodOpenApiPathsObject = {};
  for (const route of routes) {
    const path = route.path.replace(PARAMETER, "{$1}");
    paths[path] = { ...paths[path], [route.method]: operationOf(route) };
  }
  return createDocument({
    openapi: "3.1.0",
    info: { title: "Howdah", version: manifest.version },
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths,
  });
}

function operationOf({ path, summary, access, query, body }: Route): ZodOpenApiOperationObject {
  const names = Array.from(path.matchAll(PARAMETER), ([, name]) => name);
  return {
    summary,
    tags: [/^(?:\/api|\/ws\/v1)?\/([\w-]+)/.exec(path)![1]],
    security: access === "shareLink" ? [] : undefined,
    requestParams: {
      path: z.object(Object.fromEntries(names.map((name) => [name, z.string()]))),
      ...(query && { query: query as z.ZodObject }),
    },
    requestBody: body && { required: true, content: { "application/json": { schema: body } } },
    responses: {
      "2XX": { description: "Done" },
      default: {
        description: "Refused or failed",
        content: { "application/json": { schema: remoteException } },
      },
    },
  };
}
