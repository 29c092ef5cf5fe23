import type { ServiceCheck } from "../../shared/cluster.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Connection } from "./connection.ts";
import { Unavailable } from "./rest/faults.ts";
import { Service, type Patience } from "./rest/service.ts";

const HASTE: Patience = { answerMillis: 5000, failoverMillis: 0, restMillis: 0 };
const NAME_NODE_BEAN = "Hadoop:service=NameNode,name=NameNodeInfo";

type Finding = Omit<ServiceCheck, "service" | "address">;
type Probe = (service: Service, user: string) => Promise<Finding>;

/** Asks each address of each service how it is. Changes nothing on the cluster. */
export async function checkCluster(connection: Connection): Promise<ServiceCheck[]> {
  const { nameNodes, resourceManagers, historyServer, info } = connection;
  const each = ({ options }: Service, probe: Probe): Promise<ServiceCheck>[] =>
    options.urls.map(async (address) => ({
      service: options.name,
      address,
      ...(await probe(
        new Service({ ...options, urls: [address], patience: HASTE }),
        info.user,
      ).catch(findingOf)),
    }));
  const checks = await Promise.all([
    ...each(nameNodes, probeNameNode),
    checkDataNode(new Service({ ...nameNodes.options, patience: HASTE }), info.user),
    ...each(resourceManagers, probeResourceManager),
    ...each(historyServer, probeHistory),
  ]);
  return [...checks.filter((check) => check !== undefined), checkCommand(info.hadoopCommand)];
}

function findingOf(error: unknown): Finding {
  return { state: "failed", detail: messageOf(error) };
}

const probeNameNode: Probe = async (service, user) => {
  type Bean = { SoftwareVersion?: string; Safemode?: string };
  const [bean, state] = await Promise.all([
    // A cluster may keep its JMX page for administrators.
    service.json<{ beans: Bean[] }>({ path: "/jmx", user, params: { qry: NAME_NODE_BEAN } }).then(
      ({ beans }): Bean | undefined => beans[0],
      () => undefined,
    ),
    service.json({ path: "/webhdfs/v1/", user, params: { op: "GETFILESTATUS" } }).then(
      () => "ok" as const,
      (error: unknown) => {
        if (error instanceof Unavailable && error.reason === "standby") return "standby" as const;
        throw error;
      },
    ),
  ]);
  const version = bean?.SoftwareVersion;
  if (state === "standby") return { state, version, detail: "Ready to take over." };
  if (!bean?.Safemode) return { state, version, detail: "Active." };
  const detail = "In safe mode, so nothing can be changed. Wait, or see `hdfs dfsadmin -safemode`.";
  return { state: "warning", version, detail };
};

/** The first step of a CREATE only names a DataNode, and a GET there writes nothing. */
async function checkDataNode(nameNodes: Service, user: string): Promise<ServiceCheck | undefined> {
  const call = { method: "PUT", path: "/webhdfs/v1/howdah-doctor", user, params: { op: "CREATE" } };
  const check = { service: "DataNode", address: "" };
  try {
    const redirect = await nameNodes.request(call);
    check.address = URL.parse(redirect.headers.location ?? "")?.origin ?? "";
    await nameNodes.follow(redirect, "DataNode", { method: "GET" }).then(
      (response) => response.resume(),
      (error: unknown) => {
        if (error instanceof Unavailable) throw error;
      },
    );
    return { ...check, state: "ok", detail: "One that the NameNode named can be reached." };
  } catch (error) {
    // With no NameNode to ask, its own row says so.
    const isUnknown = check.address === "" && !/datanode/i.test(messageOf(error));
    return isUnknown ? undefined : { ...check, ...findingOf(error) };
  }
}

const probeResourceManager: Probe = async (service, user) => {
  type Info = { clusterInfo: { haState: string; hadoopVersion: string } };
  type Metrics = { clusterMetrics: { activeNodes: number; totalMB: number } };
  const { clusterInfo } = await service.json<Info>({ path: "/ws/v1/cluster/info", user });
  const version = clusterInfo.hadoopVersion;
  if (clusterInfo.haState !== "ACTIVE") {
    return { state: "standby", version, detail: "Ready to take over." };
  }
  const { clusterMetrics } = await service.json<Metrics>({ path: "/ws/v1/cluster/metrics", user });
  const { activeNodes: nodes, totalMB } = clusterMetrics;
  if (nodes > 0) {
    const detail = `Active, with ${totalMB} MB on ${nodes} ${nodes === 1 ? "node" : "nodes"}.`;
    return { state: "ok", version, detail };
  }
  const detail = "It has no healthy node, so jobs will wait. See why with `yarn node -list -all`.";
  return { state: "warning", version, detail };
};

const probeHistory: Probe = async (service, user) => {
  type Info = { historyInfo: { hadoopVersion: string } };
  const { historyInfo } = await service.json<Info>({ path: "/ws/v1/history/info", user });
  return { state: "ok", version: historyInfo.hadoopVersion, detail: "Serves finished jobs." };
};

function checkCommand(command: string | undefined): ServiceCheck {
  const service = "hadoop command";
  if (command) return { service, address: command, state: "ok", detail: "Submits Java jobs." };
  const detail =
    "Not installed. Only Java jobs need it: put it on the PATH, or give --hadoop-command.";
  return { service, address: "", state: "warning", detail };
}
