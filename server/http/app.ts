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
  const site = express.Router().use(...protocols, apiRouter(routes, access));
  site.use(["/api", "/ws", "/webhdfs", "/cluster/api", "/cluster/webhdfs"], (request) => {
    access.authenticate(request);
    const [path] = request.originalUrl.split("?");
    throw new HowdahError("notFound", `There is no endpoint ${request.method} ${path}.`);
  });
  app.use(access.prefix || "/", site.use(pagesRouter(access)));
  app.use((request) => {
    const advice =
      access.prefix &&
      ` Howdah is below ${access.prefix}/, and a proxy must pass paths on unchanged.`;
    throw new HowdahError("notFound", `Nothing here takes this ${request.method}.${advice}`);
  });
  app.use(errorHandler(log));
  return app;
}
