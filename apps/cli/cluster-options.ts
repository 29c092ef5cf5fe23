import type { Command } from "commander";
import type { ClusterConfig, ClusterOptions } from "../../server/cluster/site/cluster-config.ts";

export function addClusterOptions(command: Command): Command {
  return command
    .option("--hadoop-conf <dir>", "a cluster's *-site.xml files (default: HADOOP_CONF_DIR)")
    .option("--namenode <urls>", "its NameNode's web address; with HA, both, with a comma between")
    .option("--resourcemanager <urls>", "its ResourceManager's web address, likewise")
    .option("--jobhistory <url>", "its JobHistory server's web address")
    .option("--hadoop-ca <file>", "the PEM certificates to trust for its HTTPS")
    .option("--hadoop-command <file>", "the `hadoop` command that submits Java jobs");
}

export function namesCluster(flags: ClusterOptions): boolean {
  return !!(flags.hadoopConf || flags.namenode || flags.resourcemanager || flags.jobhistory);
}

/** Nothing if neither the flags nor the environment name a cluster. */
export async function clusterConfigOf(flags: ClusterOptions): Promise<ClusterConfig | undefined> {
  const inherited = flags.namenode ? undefined : process.env.HADOOP_CONF_DIR || undefined;
  const options = { ...flags, hadoopConf: flags.hadoopConf ?? inherited };
  if (!namesCluster(options)) return undefined;
  const { readClusterConfig } = await import("../../server/cluster/site/cluster-config.ts");
  return readClusterConfig(options);
}
