import { z } from "zod";
import type { ServerMode } from "../../../shared/cluster.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { Cluster } from "../../cluster/cluster.ts";
import { splitCommand } from "../../engine/streaming/command.ts";
import { defineRoute, type Route } from "../route.ts";

const MAX_JAR_BYTES = 2 ** 30;

export function clusterRoutes(cluster: Cluster | undefined, isReadOnly: boolean): Route[] {
  const attached = (): Cluster => {
    if (cluster) return cluster;
    throw new HowdahError(
      "unsupported",
      "This server has no Hadoop cluster. Start it with `howdah serve --hadoop-conf DIR`.",
    );
  };
  return [
    defineRoute({
      method: "get",
      path: "/api/mode",
      summary: "Whether the server is read-only, and the cluster that it is attached to",
      handle: (): ServerMode => ({ isReadOnly, cluster: cluster?.connection.info }),
    }),
    defineRoute({
      method: "get",
      path: "/api/cluster/checks",
      summary: "Ask each of the cluster's services how it is",
      async handle() {
        const { connection } = attached();
        return (await import("../../cluster/doctor.ts")).checkCluster(connection);
      },
    }),
    defineRoute({
      method: "get",
      path: "/api/cluster/locate",
      summary: "Tell whether an hdfs:// URI means the cluster, and refuse one of another cluster",
      query: z.object({ uri: z.string() }),
      async handle({ query }) {
        await cluster?.connection.requirePath(query.uri);
        return { cluster: cluster?.connection.info.uri };
      },
    }),
    defineRoute({
      method: "post",
      path: "/api/cluster/jars",
      summary: "Run the jar in the body with `hadoop jar`, and give the first job that it submits",
      query: z.object({
        args: z.string().default("").describe("Split at spaces, but not in quotes."),
      }),
      async handle({ user, query, request, response }) {
        const { connection, jars } = attached();
        if (!(Number(request.headers["content-length"]) <= MAX_JAR_BYTES)) {
          throw new HowdahError(
            "badRequest",
            "Send a jar of up to 1 GiB, with its Content-Length.",
          );
        }
        const info = { ...connection.info, user: connection.userFor(user) };
        const id = await jars.launch(info, request, splitCommand(query.args));
        response.status(201).json({ id });
      },
    }),
    defineRoute({
      method: "post",
      path: "/api/cluster/jobs/:id/keep",
      summary: "Follow a job of the cluster, and keep its report after the cluster drops it",
      handle: ({ params }) => attached().history.keep(params.id),
    }),
  ];
}
