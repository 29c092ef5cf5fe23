import { createServer } from "node:http";
import { userInfo } from "node:os";
import path from "node:path";
import { destination, pino } from "pino";
import { claimDataFolder } from "./claim-data-folder.ts";
import type { ServerAddress } from "./data-folder.ts";
import { Database } from "./db/database.ts";
import { Access } from "./http/access.ts";
import { createApp } from "./http/app.ts";
import { listen } from "./http/listen.ts";
import { withOpenApi } from "./http/openapi.ts";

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

  const token = options.token ?? claim.lastingToken;
  const access = new Access({ token, superuser, host: options.host, auth: options.auth });
  const app = createApp({
    access,
    log,
    protocols: [],
    routes: withOpenApi([]),
  });

  // An upload may take hours.
  const server = createServer({ requestTimeout: 0 }, app);
  const url = await listen(server, options.host, options.port);
  onClose(() => server.close().closeAllConnections());

  claim.publish({ url, token });
  return { url, token };
}
