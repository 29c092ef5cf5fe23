import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import path from "node:path";
import { formatConfXml } from "../../../server/formats/conf-xml.ts";

type Properties = Record<string, string | number | boolean>;
type NextAddress = () => string;

const HOST = "127.0.0.1";
const ANY_PORT = `${HOST}:0`;
const PORTS = 32;
export const KEYSTORE_PASSWORD = "not-a-secret";

/** Writes the configuration of a cluster on free ports that keeps its data in `folder`. */
export async function writeSiteFiles(conf: string, folder: string): Promise<void> {
  const ports = await freePorts();
  const next: NextAddress = () => `${HOST}:${ports.pop()}`;
  const files: Record<string, Properties> = {
    "core-site": {
      "fs.defaultFS": "hdfs://mycluster",
      "fs.trash.interval": 1440,
      "hadoop.tmp.dir": folder,
    },
    "hdfs-site": hdfsSite(next),
    "yarn-site": yarnSite(next),
    "mapred-site": mapredSite(next),
    "capacity-scheduler": {
      "yarn.scheduler.capacity.maximum-am-resource-percent": 0.5,
      "yarn.scheduler.capacity.root.queues": "default,reports",
      ...queue("default"),
      ...queue("reports"),
    },
    "ssl-server": {
      "ssl.server.keystore.location": path.join(conf, "server.p12"),
      "ssl.server.keystore.type": "pkcs12",
      "ssl.server.keystore.password": KEYSTORE_PASSWORD,
    },
  };
  for (const [file, properties] of Object.entries(files)) {
    const list = Object.entries(properties).map(([name, value]) => ({ name, value: `${value}` }));
    writeFileSync(path.join(conf, `${file}.xml`), formatConfXml(list));
  }
}

function hdfsSite(next: NextAddress): Properties {
  const nameNode = (id: string): Properties => ({
    [`dfs.namenode.rpc-address.mycluster.${id}`]: next(),
    [`dfs.namenode.http-address.mycluster.${id}`]: next(),
    [`dfs.namenode.https-address.mycluster.${id}`]: next(),
  });
  return {
    "dfs.nameservices": "mycluster",
    "dfs.ha.namenodes.mycluster": "nn1,nn2",
    ...nameNode("nn1"),
    ...nameNode("nn2"),
    "dfs.client.failover.proxy.provider.mycluster":
      "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider",
    "dfs.ha.fencing.methods": "shell(true)",
    "dfs.namenode.shared.edits.dir": "file://${hadoop.tmp.dir}/edits",
    "dfs.namenode.fs-limits.min-block-size": 512,
    "dfs.http.policy": "HTTP_AND_HTTPS",
    // By default, a file's close sleeps for 400 ms if the NameNode has not yet heard of its block.
    "dfs.client.block.write.locateFollowingBlock.initial.delay.ms": 2,
    "dfs.client.block.write.locateFollowingBlock.retries": 14,
    "dfs.replication": 1,
    "dfs.heartbeat.interval": 1,
    "dfs.datanode.hostname": HOST,
    "dfs.datanode.address": ANY_PORT,
    "dfs.datanode.ipc.address": ANY_PORT,
    "dfs.datanode.http.address": ANY_PORT,
    "dfs.datanode.https.address": ANY_PORT,
  };
}

function yarnSite(next: NextAddress): Properties {
  const services = ["", "scheduler.", "resource-tracker.", "admin.", "webapp."];
  const manager = (id: string): Properties => ({
    [`yarn.resourcemanager.hostname.${id}`]: HOST,
    ...Object.fromEntries(
      services.map((service) => [`yarn.resourcemanager.${service}address.${id}`, next()]),
    ),
  });
  return {
    "yarn.resourcemanager.ha.enabled": true,
    "yarn.resourcemanager.ha.automatic-failover.enabled": false,
    "yarn.resourcemanager.ha.rm-ids": "rm1,rm2",
    "yarn.resourcemanager.cluster-id": "howdah",
    // Both run on one host, so the web proxy cannot tell by itself which it belongs to.
    "yarn.resourcemanager.ha.id": "rm2",
    ...manager("rm1"),
    ...manager("rm2"),
    "yarn.client.failover-sleep-base-ms": 10,
    "yarn.client.failover-sleep-max-ms": 100,
    "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": 100,
    "yarn.scheduler.minimum-allocation-mb": 128,
    "yarn.nodemanager.hostname": HOST,
    "yarn.nodemanager.address": next(),
    "yarn.nodemanager.localizer.address": next(),
    "yarn.nodemanager.webapp.address": next(),
    "yarn.nodemanager.resource.memory-mb": 6144,
    "yarn.nodemanager.aux-services": "mapreduce_shuffle",
    "yarn.nodemanager.log-dirs": "${hadoop.tmp.dir}/containers",
    "yarn.nodemanager.disk-health-checker.enable": false,
    "yarn.log-aggregation-enable": true,
  };
}

function mapredSite(next: NextAddress): Properties {
  return {
    "mapreduce.framework.name": "yarn",
    "mapreduce.jobhistory.address": next(),
    "mapreduce.jobhistory.admin.address": next(),
    "mapreduce.jobhistory.webapp.address": next(),
    "mapreduce.shuffle.port": 0,
    "mapreduce.map.speculative": false,
    "mapreduce.reduce.speculative": false,
    "mapreduce.task.progress-report.interval": 500,
    "mapreduce.client.completion.pollinterval": 500,
    "yarn.app.mapreduce.am.resource.mb": 1024,
    "yarn.app.mapreduce.am.command-opts": "-Xmx256m",
    "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms": 100,
  };
}

function queue(name: string): Properties {
  return {
    [`yarn.scheduler.capacity.root.${name}.capacity`]: 50,
    [`yarn.scheduler.capacity.root.${name}.user-limit-factor`]: 2,
  };
}

async function freePorts(): Promise<number[]> {
  const servers = Array.from({ length: PORTS }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  for (const server of servers) server.close();
  return ports;
}
