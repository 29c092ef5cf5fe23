import { rm } from "node:fs/promises";
import { userInfo } from "node:os";
import path from "node:path";
import { destination, pino } from "pino";
import { CLUSTER_PREFIX } from "../shared/cluster.ts";
import { HowdahError } from "../shared/errors.ts";
import { claimDataFolder } from "./claim-data-folder.ts";
import type { Cluster } from "./cluster/cluster.ts";
import type { ClusterConfig } from "./cluster/site/cluster-config.ts";
import { DATABASE_FILE, SCRATCH_FOLDER, type ServerAddress } from "./data-folder.ts";
import { Database } from "./db/database.ts";
import { EmbeddedRunner } from "./engine/embedded-runner.ts";
import { Store } from "./fs/store/store.ts";
import { Access } from "./http/access.ts";
import { createApp } from "./http/app.ts";
import { clusterRoutes } from "./http/cluster/cluster-routes.ts";
import { withClusterJobs, withClusterPlans } from "./http/cluster/with-cluster.ts";
import { fileEndpoints } from "./http/file-endpoints.ts";
import { serveEventSocket } from "./http/jobs/event-socket.ts";
import { allJobRoutes } from "./http/jobs/index.ts";
import { listen, localName } from "./http/listen.ts";
import { withOpenApi } from "./http/openapi.ts";
import { refuseChanges } from "./http/read-only.ts";
import { replayRoutes } from "./http/replay-routes.ts";
import { backupRoutes } from "./http/storage/backup-routes.ts";
import { healthRoutes } from "./http/storage/health-routes.ts";
import { createWebServer, type TlsFiles } from "./http/web-server.ts";
import { Jobs } from "./jobs/index.ts";

export interface ServerOptions {
  readonly data: string;
  readonly host: string;
  readonly port: number;
  readonly auth: "token" | "simple";
  readonly volumes?: readonly string[];
  /** In place of the data folder's lasting token. */
  readonly token?: string;
  readonly cluster?: ClusterConfig;
  readonly readOnly?: boolean;
  readonly publicUrl?: URL;
  readonly tls?: TlsFiles;
}

interface Entrance extends ServerAddress {
  /** Where people open the pages. */
  readonly pagesUrl: string;
  /** Stands for the token, once. */
  readonly ticket: string;
}

export interface RunningServer extends Entrance {
  close(): Promise<void>;
}

type Cleanup = () => unknown;

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const cleanups: Cleanup[] = [];
  const close = async (): Promise<void> => {
    while (cleanups.length > 0) await cleanups.pop()!();
  };
  try {
    return { ...(await wire(options, (cleanup) => cleanups.push(cleanup))), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The one place where the parts meet. They are closed in the reverse of this order. */
async function wire(
  options: ServerOptions,
  onClose: (cleanup: Cleanup) => void,
): Promise<Entrance> {
  const log = pino({ base: undefined }, destination(2));
  const superuser = userInfo().username;

  const claim = claimDataFolder(options.data);
  onClose(() => claim.release());

  const database = new Database(path.join(options.data, DATABASE_FILE));
  onClose(() => database.close());

  const onError = (err: unknown): void => log.error({ err }, "The store's upkeep failed");
  const store = new Store({
    database,
    folder: options.data,
    volumes: options.volumes,
    superuser,
    onError,
  });
  onClose(() => store.close());

  const scratchRoot = path.join(options.data, SCRATCH_FOLDER);
  await rm(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
  const engine = new EmbeddedRunner({ storageFor: (user) => store.jobStorage(user), scratchRoot });
  onClose(() => engine.close());
  let cluster: Cluster | undefined;
  const jobs = new Jobs({
    database,
    runner: {
      accept: (request, user) =>
        (cluster?.takes(request) ? cluster.runner : engine).accept(request, user),
    },
    fileSystem(job) {
      if (!job.cluster) return store.fileSystem(job.user);
      if (cluster?.connection.info.uri === job.cluster) return cluster.fileSystemOf(job);
      const problem = `This job's files are on ${job.cluster}, which this server is not attached to.`;
      throw new HowdahError("io", `${problem} Start it with --hadoop-conf.`);
    },
    log,
  });
  onClose(() => jobs.close());
  if (options.cluster) {
    const { Cluster } = await import("./cluster/cluster.ts");
    cluster = new Cluster({ config: options.cluster, engine, jobs, scratchRoot });
    onClose(() => cluster?.close());
  }

  const { host, auth, publicUrl, tls, readOnly = false } = options;
  const token = options.token ?? claim.lastingToken;
  const access = new Access({ token, superuser, host, auth, publicUrl });
  const mounts = [
    { prefix: "", files: store, other: cluster?.files },
    ...(cluster ? [{ prefix: CLUSTER_PREFIX, files: cluster.files, other: store }] : []),
  ].map((mount) => fileEndpoints(mount, access));
  const app = createApp({
    access,
    log,
    protocols: [...(readOnly ? [refuseChanges] : []), ...mounts.flatMap((each) => each.protocols)],
    routes: withOpenApi([
      ...healthRoutes(store),
      ...backupRoutes(store, options.data, superuser),
      ...mounts.flatMap((each) => each.routes),
      ...withClusterJobs(allJobRoutes(jobs, options.host), cluster, jobs),
      ...withClusterPlans(replayRoutes(engine, jobs), cluster, jobs),
      ...clusterRoutes(cluster, readOnly),
    ]),
  });

  const server = await createWebServer(app, publicUrl?.hostname ?? localName(host), tls);
  const localUrl = (await listen(server, host, options.port)) + access.prefix;
  onClose(() => server.close().closeAllConnections());
  onClose(serveEventSocket(server, { jobs, access, log }));

  jobs.service.requeue();

  const pagesUrl = publicUrl ? publicUrl.origin + access.prefix : localUrl;
  // Commands go past a proxy, but with TLS they must use the certificate's name.
  const url = tls ? pagesUrl : localUrl;
  claim.publish({ url, token });
  return { url, token, pagesUrl, ticket: access.issueTicket() };
}
