import { rm } from "node:fs/promises";
import { createServer } from "node:http";
import { userInfo } from "node:os";
import path from "node:path";
import { destination, pino } from "pino";
import { claimDataFolder } from "./claim-data-folder.ts";
import type { ServerAddress } from "./data-folder.ts";
import { Database } from "./db/database.ts";
import { EmbeddedRunner } from "./engine/embedded-runner.ts";
import type { FileSystem } from "./fs/file-system.ts";
import { Store } from "./fs/store/store.ts";
import { Access } from "./http/access.ts";
import { createApp } from "./http/app.ts";
import { exampleRoutes } from "./http/example-routes.ts";
import { copyRoutes } from "./http/files/copy-routes.ts";
import { downloadRoutes } from "./http/files/download-routes.ts";
import { previewRoutes } from "./http/files/preview-routes.ts";
import { serveEventSocket } from "./http/jobs/event-socket.ts";
import { allJobRoutes } from "./http/jobs/index.ts";
import { listen } from "./http/listen.ts";
import { withOpenApi } from "./http/openapi.ts";
import { replayRoutes } from "./http/replay-routes.ts";
import { storageRoutes } from "./http/storage/index.ts";
import { uploadsRouter } from "./http/storage/uploads-router.ts";
import { acceptRawRequestLines } from "./http/webhdfs/request-lines.ts";
import { webHdfsRouter } from "./http/webhdfs/router.ts";
import { Jobs } from "./jobs/index.ts";

export interface ServerOptions {
  readonly data: string;
  readonly host: string;
  readonly port: number;
  readonly auth: "token" | "simple";
  readonly volumes?: readonly string[];
  /** In place of the data folder's lasting token. */
  readonly token?: string;
}

export interface RunningServer extends ServerAddress {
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
): Promise<ServerAddress> {
  const log = pino({ base: undefined }, destination(2));
  const superuser = userInfo().username;

  const claim = claimDataFolder(options.data);
  onClose(() => claim.release());

  const database = new Database(path.join(options.data, "howdah.db"));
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

  const fileSystem = (user: string): FileSystem => store.fileSystem(user);
  const scratchRoot = path.join(options.data, "scratch");
  await rm(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
  const engine = new EmbeddedRunner({ storageFor: (user) => store.jobStorage(user), scratchRoot });
  onClose(() => engine.close());
  const jobs = new Jobs({
    database,
    runner: engine,
    fileSystem: ({ user }) => fileSystem(user),
    log,
  });
  onClose(() => jobs.close());

  const token = options.token ?? claim.lastingToken;
  const access = new Access({ token, superuser, host: options.host, auth: options.auth });
  const app = createApp({
    access,
    log,
    protocols: [webHdfsRouter(store, access), uploadsRouter(store.uploads, access)],
    routes: withOpenApi([
      ...storageRoutes(store),
      ...copyRoutes(fileSystem),
      ...previewRoutes(fileSystem),
      ...downloadRoutes(fileSystem),
      ...allJobRoutes(jobs, options.host),
      ...replayRoutes(engine, jobs),
      ...exampleRoutes(fileSystem),
    ]),
  });

  // An upload may take hours, and a long Chinese path takes nine bytes a character in a URL.
  const server = createServer({ requestTimeout: 0, maxHeaderSize: 256 * 1024 }, app);
  acceptRawRequestLines(server);
  const url = await listen(server, options.host, options.port);
  onClose(() => server.close().closeAllConnections());
  onClose(serveEventSocket(server, { jobs, access, log }));

  claim.publish({ url, token });
  return { url, token };
}
