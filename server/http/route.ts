import type { Request, Response } from "express";
import { z } from "zod";
import { HowdahError } from "../../shared/errors.ts";

export interface RouteInput<Query, Body> {
  /** The acting user; empty on a route for share links. */
  readonly user: string;
  readonly params: Readonly<Record<string, string>>;
  readonly query: Query;
  readonly body: Body;
  readonly request: Request;
  readonly response: Response;
}

/** One endpoint. The router and the OpenAPI document are both made from these. */
export interface Route<Query = unknown, Body = unknown> {
  readonly method: "get" | "post" | "put" | "patch" | "delete";
  /** The whole path, with `:name` for a parameter. */
  readonly path: string;
  readonly summary: string;
  /** With "shareLink" no token is asked for, and the handler checks the link in its path. */
  readonly access?: "token" | "shareLink";
  readonly query?: z.ZodType<Query>;
  /** A JSON body. Without a schema the request's stream is left unread. */
  readonly body?: z.ZodType<Body>;
  /** The result is sent as JSON, or as 204 if undefined, unless the handler has answered. */
  handle(input: RouteInput<Query, Body>): unknown;
}

export function defineRoute<Query = undefined, Body = undefined>(route: Route<Query, Body>): Route {
  return route;
}

export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
  );
  throw new HowdahError("badRequest", problems.join("; "));
}
