import type { Jobs } from "../../jobs/index.ts";
import { historyRoutes } from "../history/history-routes.ts";
import type { Route } from "../route.ts";
import { compareRoutes } from "./compare-routes.ts";
import { importRoutes } from "./import-routes.ts";
import { jobRoutes } from "./job-routes.ts";
import { reportRoutes } from "./report-routes.ts";
import { shareRoutes } from "./share-routes.ts";

/** Every route about jobs. `host` is the address that the server listens on. */
export function allJobRoutes(jobs: Jobs, host: string): Route[] {
  return [
    ...jobRoutes(jobs),
    ...reportRoutes(jobs),
    ...compareRoutes(jobs),
    ...importRoutes(jobs.store),
    ...shareRoutes(jobs, host),
    ...historyRoutes(jobs.history),
  ];
}
