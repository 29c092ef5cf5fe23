import express, { type Express, type RequestHandler } from "express";
import helmet from "helmet";
import type { Logger } from "pino";
import { HowdahError } from "../../shared/errors.ts";
import type { Access } from "./access.ts";
import { apiRouter } from "./api-router.ts";
import { errorHandler } from "./error-handler.ts";
import { pagesRouter } from "./pages.ts";
import type { Route } from "./route.ts";

export interface AppParts {
  readonly access: Access;
  readonly log: Logger;
  readonly routes: readonly Route[];
  /** Protocols with a router of their own, which authenticate for themselves. */
  readonly protocols: readonly RequestHandler[];
}

export function createApp({ access, log, routes, protocols }: AppParts): Express {
  const app = express();
  app.set("etag", false);
  app.use(
    helmet({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        directives: {
          "font-src": ["'self'"],
          "style-src": ["'self'", "'unsafe-inline'"],
          "upgrade-insecure-requests": null,
        },
      },
    }),
  );
  app.use((request, _response, next) => {
    access.checkHostAndOrigin(request);
    next();
  });
  app.use(...protocols, apiRouter(routes, access));
  app.use(["/api", "/ws", "/webhdfs", "/cluster/api", "/cluster/webhdfs"], (request) => {
    access.authenticate(request);
    const [path] = request.originalUrl.split("?");
    throw new HowdahError("notFound", `There is no endpoint ${request.method} ${path}.`);
  });
  app.use(pagesRouter(access));
  app.use(errorHandler(log));
  return app;
}
