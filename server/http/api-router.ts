import { promisify } from "node:util";
import express, { type Router } from "express";
import type { Access } from "./access.ts";
import { parseInput, type Route } from "./route.ts";

/** A job's bundle and side files travel in one request. */
const JSON_BODY_LIMIT = "256mb";

const readJsonBody = promisify(express.json({ limit: JSON_BODY_LIMIT, type: () => true }));

export function apiRouter(routes: readonly Route[], access: Access): Router {
  const router = express.Router();
  for (const route of routes) {
    router[route.method](route.path, async (request, response) => {
      const user = route.access === "shareLink" ? "" : access.authenticate(request);
      if (route.body) await readJsonBody(request, response);
      response.set("Cache-Control", "no-store");
      const result = await route.handle({
        user,
        params: request.params as Record<string, string>,
        query: route.query && parseInput(route.query, request.query),
        body: route.body && parseInput(route.body, request.body),
        request,
        response,
      });
      if (response.headersSent) return;
      if (result === undefined) response.status(204).end();
      else response.json(result);
    });
  }
  return router;
}
