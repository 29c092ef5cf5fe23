import { Command } from "commander";
import type { ClusterOptions } from "../../server/cluster/site/cluster-config.ts";
import { unavailableServices, type ServerMode, type ServiceCheck } from "../../shared/cluster.ts";
import { HowdahError, messageOf } from "../../shared/errors.ts";
import { printable } from "../../shared/printable.ts";
import { requestJson } from "../client/api.ts";
import { findServer, type Connection } from "../client/connection.ts";
import { addClusterOptions, clusterConfigOf, namesCluster } from "./cluster-options.ts";

interface DoctorFlags extends ClusterOptions {
  readonly data?: string;
  readonly json?: boolean;
}

export async function main(args: string[]): Promise<number> {
  const flags = addClusterOptions(new Command("howdah doctor"))
    .description("Check each service of a cluster: the one named here, else the server's.")
    .option("--data <dir>", "the data folder of the server to ask")
    .option("--json", "print the checks as JSON")
    .parse(args, { from: "user" })
    .opts<DoctorFlags>();
  const checks = await checksFor(flags);
  const missing = unavailableServices(checks);
  const verdict =
    missing.length > 0 ? `Not available: ${missing.join(", ")}.` : "The cluster is ready.";
  const lines = [...checks.map(format), "", verdict];
  console.log(flags.json ? JSON.stringify(checks, null, 2) : printable(lines.join("\n")));
  return missing.length > 0 ? 1 : 0;
}

async function checksFor(flags: DoctorFlags): Promise<ServiceCheck[]> {
  const server = namesCluster(flags) ? "" : await attachedServer(flags.data).catch(messageOf);
  if (typeof server !== "string") return requestJson(server, "/api/cluster/checks");
  const config = await clusterConfigOf(flags);
  if (!config) {
    const advice = "To check a cluster, name it with --hadoop-conf DIR or --namenode URL.";
    throw new HowdahError("illegalArgument", `${server}\n${advice}`);
  }
  const [{ Connection: ClusterConnection }, { checkCluster }] = await Promise.all([
    import("../../server/cluster/connection.ts"),
    import("../../server/cluster/doctor.ts"),
  ]);
  return checkCluster(new ClusterConnection(config));
}

async function attachedServer(data: string | undefined): Promise<Connection> {
  const server = findServer({ data });
  if ((await requestJson<ServerMode>(server, "/api/mode")).cluster) return server;
  throw new HowdahError("unsupported", `Howdah runs at ${server.url}, with no cluster attached.`);
}

function format({ state, service, address, version, detail }: ServiceCheck): string {
  const heading = [service, address, version && `(Hadoop ${version})`].filter(Boolean).join(" ");
  return `${state.toUpperCase().padEnd(9)}${heading}\n${detail.replace(/^/gm, " ".repeat(9))}`;
}
