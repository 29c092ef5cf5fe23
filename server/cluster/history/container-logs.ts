import { text } from "node:stream/consumers";
import type { AttemptLogs } from "../../../shared/job-details.ts";
import type { Connection } from "../connection.ts";
import { Service } from "../rest/service.ts";

const MAX_LOG_BYTES = 512 * 1024;
/** What Hadoop's log routes put around the file itself. */
const WRAPPING = /^[\s\S]*?^LogContents:\n|End of LogType:[^\n]*\n\**\s*$/gm;

export interface Container {
  readonly containerId?: string;
  /** Its NodeManager's web address, with no scheme. */
  readonly node: string;
}

/** The end of each log: from the node while it has them, and then from the aggregated copy. */
export async function readContainerLogs(
  connection: Connection,
  { containerId, node }: Container,
  user?: string,
): Promise<AttemptLogs> {
  const read = async (service: Service, path: string, file: string): Promise<string> => {
    const params = { size: -MAX_LOG_BYTES };
    const call = { path: `${path}/${file}`, params, user: connection.userFor(user), accept: "*/*" };
    let response = await service.request(call);
    if (response.headers.location) {
      response = await service.follow(response, "NodeManager", { method: "GET" });
    }
    return (await text(response)).replace(WRAPPING, "");
  };
  const both = async (service: Service, path: string): Promise<AttemptLogs> => {
    const [stdout, stderr] = await Promise.all(
      ["stdout", "stderr"].map((file) => read(service, path, file)),
    );
    return { stdout, stderr };
  };
  try {
    return await both(
      await nodeManager(connection, node),
      `/ws/v1/node/containerlogs/${containerId}`,
    );
  } catch {
    return both(connection.historyServer, `/ws/v1/history/containerlogs/${containerId}`);
  }
}

/** A job's own master names the node, and could name any host, so YARN must know it too. */
async function nodeManager(connection: Connection, node: string): Promise<Service> {
  if (!(await connection.yarn().nodeAddresses()).includes(node)) {
    throw new Error(`${node} is not one of the cluster's nodes.`);
  }
  const { ca, resourceManagers } = connection.config;
  const { protocol } = new URL(resourceManagers[0]);
  return new Service({ name: "NodeManager", urls: [`${protocol}//${node}`], ca });
}
