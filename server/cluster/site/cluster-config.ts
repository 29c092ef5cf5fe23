import { readFileSync, statSync } from "node:fs";
import { userInfo } from "node:os";
import path from "node:path";
import which from "which";
import type { ClusterInfo } from "../../../shared/cluster.ts";
import { HowdahError } from "../../../shared/errors.ts";
import {
  checkedUrl,
  defaultFileSystem,
  historyServerOf,
  nameNodesOf,
  resourceManagersOf,
} from "./addresses.ts";
import { readSiteFolder, SiteConf, splitList } from "./site-conf.ts";

/** The flags of `howdah serve` and `howdah doctor`. A URL wins over the site files. */
export interface ClusterOptions {
  readonly hadoopConf?: string;
  readonly namenode?: string;
  readonly resourcemanager?: string;
  readonly jobhistory?: string;
  readonly hadoopCa?: string;
  readonly hadoopCommand?: string;
}

export interface ClusterConfig {
  readonly info: ClusterInfo;
  /** Empty where there are only URLs. */
  readonly site: SiteConf;
  readonly nameNodes: readonly string[];
  readonly resourceManagers: readonly string[];
  readonly historyServer: string;
  readonly ca?: string;
  /** Delegation tokens. They come from the environment, since anyone can read a process's flags. */
  readonly tokens: { readonly hdfs?: string; readonly yarn?: string };
}

export function readClusterConfig(options: ClusterOptions, env = process.env): ClusterConfig {
  const user = env.HADOOP_USER_NAME || userInfo().username;
  const files = options.hadoopConf ? readSiteFolder(options.hadoopConf) : undefined;
  if (!files && !options.namenode) {
    throw new HowdahError("illegalArgument", "Name the cluster with --hadoop-conf or --namenode.");
  }
  const site = new SiteConf(files?.settings ?? [], user);
  const given = (urls?: string): string[] | undefined =>
    urls ? splitList(urls).map(checkedUrl) : undefined;
  const nameNodes = given(options.namenode) ?? nameNodesOf(site);
  const resourceManagers = given(options.resourcemanager) ?? resourceManagersOf(site, nameNodes[0]);
  const isNamed = !options.namenode || site.get("fs.defaultFS")?.startsWith("hdfs://");
  return {
    info: {
      uri: isNamed ? defaultFileSystem(site) : `hdfs://${new URL(nameNodes[0]).hostname}`,
      user,
      confFolder: files?.folder,
      hadoopCommand: findHadoopCommand(options.hadoopCommand, env),
    },
    site,
    nameNodes,
    resourceManagers,
    historyServer: given(options.jobhistory)?.[0] ?? historyServerOf(site, resourceManagers[0]),
    ca: options.hadoopCa && readCertificates(options.hadoopCa),
    tokens: {
      hdfs: env.HOWDAH_HDFS_TOKEN?.trim() || undefined,
      yarn: env.HOWDAH_YARN_TOKEN?.trim() || undefined,
    },
  };
}

export function findHadoopCommand(
  given: string | undefined,
  env = process.env,
): string | undefined {
  const candidates = given
    ? [given]
    : ["hadoop", ...(env.HADOOP_HOME ? [path.join(env.HADOOP_HOME, "bin", "hadoop")] : [])];
  const found = candidates.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found || !given) return found ? path.resolve(found) : undefined;
  throw new HowdahError("illegalArgument", `${given} is not a command. Check --hadoop-command.`);
}

function readCertificates(file: string): string {
  const isFile = statSync(file, { throwIfNoEntry: false })?.isFile();
  const pem = isFile ? readFileSync(file, "utf8") : "";
  if (pem.includes("-----BEGIN CERTIFICATE-----")) return pem;
  throw new HowdahError(
    "illegalArgument",
    `There is no PEM certificate in ${path.resolve(file)}. Export the cluster's with \`keytool -exportcert -rfc\`.`,
  );
}
