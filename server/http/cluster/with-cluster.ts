import { HowdahError } from "../../../shared/errors.ts";
import type { JobRequest } from "../../../shared/job-request.ts";
import type { Cluster } from "../../cluster/cluster.ts";
import type { Jobs } from "../../jobs/index.ts";
import type { Route } from "../route.ts";

/** Lets the routes about jobs serve a cluster's too, by fetching what they are about to read. */
export function withClusterJobs(
  routes: Route[],
  cluster: Cluster | undefined,
  jobs: Jobs,
): Route[] {
  if (!cluster) return routes;
  return routes.map((route) => ({
    ...route,
    async handle(input) {
      const { id, other, token, attempt } = input.params;
      if (id && route.method !== "delete") await cluster.history.open(id);
      if (other) await cluster.history.open(other);
      if (route.path.endsWith("/logs")) {
        const link = token === undefined ? undefined : jobs.links.get(token);
        if (link?.shows.includes("logs") ?? true) {
          await cluster.history.openLogs(link?.jobId ?? id, attempt);
        }
      }
      return route.handle(input);
    },
  }));
}

/** Replays read their input from this machine's disk. */
export function withClusterPlans(
  routes: Route[],
  cluster: Cluster | undefined,
  jobs: Jobs,
): Route[] {
  return routes.map((route) => ({
    ...route,
    handle(input) {
      const { id } = input.params;
      const request = input.body as JobRequest;
      if (!(id ? jobs.history.summary(id).cluster : cluster?.takes(request))) {
        return route.handle(input);
      }
      if (route.path.endsWith("/preflight")) return cluster!.runner.preflight(request, input.user);
      throw new HowdahError(
        "unsupported",
        "A job is replayed on the embedded engine, which cannot read the cluster's files. Copy some of the input to the embedded store.",
      );
    },
  }));
}
