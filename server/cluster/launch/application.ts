import type { FileStatus } from "../../../shared/file-status.ts";
import { encodePath } from "../../../shared/paths.ts";
import type { JobConf } from "../../engine/conf/job-conf.ts";
import { splitList } from "../site/site-conf.ts";
import type { Settings } from "./job-settings.ts";
import { ARCHIVE_LINK } from "./task-script.ts";

/** A file of HDFS that YARN copies to a container's folder. */
export interface Resource {
  readonly link: string;
  readonly file: FileStatus;
  readonly isArchive?: boolean;
}

const jarsOf = (home: string, part: string): string[] =>
  [`${part}/*`, `${part}/lib/*`].map((jars) => `$HADOOP_${home}_HOME/share/hadoop/${jars}`);

const YARN_CLASSPATH = [
  "$HADOOP_CONF_DIR",
  ...jarsOf("COMMON", "common"),
  ...jarsOf("HDFS", "hdfs"),
  ...jarsOf("YARN", "yarn"),
];
/** Few clusters pass HADOOP_MAPRED_HOME to containers, and in most it is the same folder as this. */
const MAPREDUCE_CLASSPATH = [...jarsOf("MAPRED", "mapreduce"), ...jarsOf("COMMON", "mapreduce")];
const STREAMING_CLASSPATH = [
  "$HADOOP_MAPRED_HOME/share/hadoop/tools/lib/*",
  "$HADOOP_COMMON_HOME/share/hadoop/tools/lib/*",
  "$HADOOP_MAPRED_HOME/*",
];

const listOr = (conf: JobConf, name: string, fallback: string[]): string[] =>
  conf.get(name) ? splitList(conf.get(name)) : fallback;

/** Tasks also need the streaming jar, which `hadoop jar` would have brought along. */
export function taskClasspath(conf: JobConf, streamingJar: string | undefined): string {
  return [
    ...listOr(conf, "mapreduce.application.classpath", MAPREDUCE_CLASSPATH),
    `$PWD/${ARCHIVE_LINK}/`,
    ...(streamingJar ? [streamingJar] : STREAMING_CLASSPATH),
  ].join(",");
}

/** How the application master is told what to copy for each task. */
export function cacheSettings(fileSystem: string, resources: readonly Resource[]): Settings {
  const listed = (kind: string, chosen: readonly Resource[]): Settings => {
    const name = `mapreduce.job.cache.${kind}`;
    const each = (read: (resource: Resource) => unknown): string | undefined =>
      chosen.map(read).join(",") || undefined;
    return {
      [name]: each(({ file, link }) => `${fileSystem}${encodePath(file.path)}#${link}`),
      [`${name}.filesizes`]: each(({ file }) => file.length),
      [`${name}.timestamps`]: each(({ file }) => file.modificationTime),
      [`${name}.visibilities`]: each(() => false),
    };
  };
  return {
    ...listed(
      "files",
      resources.filter(({ isArchive }) => !isArchive),
    ),
    ...listed(
      "archives",
      resources.filter(({ isArchive }) => isArchive),
    ),
  };
}

export interface Submission {
  readonly id: string;
  readonly conf: JobConf;
  readonly fileSystem: string;
  readonly resources: readonly Resource[];
  readonly hdfsToken?: string;
}

/** The body of `POST /ws/v1/cluster/apps`, as Hadoop's YARNRunner would have made it. */
export function applicationOf({ id, conf, fileSystem, resources, hdfsToken }: Submission): object {
  const entries = (record: Record<string, unknown>): object => ({
    entry: Object.entries(record).map(([key, value]) => ({ key, value })),
  });
  const localResources = resources.map(({ link, file, isArchive }) => [
    link,
    {
      resource: fileSystem + encodePath(file.path),
      type: isArchive ? "ARCHIVE" : "FILE",
      visibility: "APPLICATION",
      size: file.length,
      timestamp: file.modificationTime,
    },
  ]);
  const number = (name: string, fallback: number): number => Number(conf.get(name) ?? fallback);
  return {
    "application-id": id,
    "application-name": conf.text("mapreduce.job.name"),
    "application-type": "MAPREDUCE",
    queue: conf.text("mapreduce.job.queuename"),
    "max-app-attempts": number("mapreduce.am.max-attempts", 2),
    // The token is the user's own, and in use for more than this job.
    "cancel-tokens-when-complete": false,
    resource: {
      memory: number("yarn.app.mapreduce.am.resource.mb", 1536),
      vCores: number("yarn.app.mapreduce.am.resource.cpu-vcores", 1),
    },
    "am-container-spec": {
      "local-resources": entries(Object.fromEntries(localResources)),
      environment: entries(masterEnvironment(conf)),
      commands: { command: masterCommand(conf) },
      credentials: hdfsToken && { tokens: entries({ hdfs: hdfsToken }) },
    },
  };
}

function masterCommand(conf: JobConf): string {
  return [
    "{{JAVA_HOME}}/bin/java",
    "-Djava.io.tmpdir={{PWD}}/tmp",
    "-Dlog4j.configuration=container-log4j.properties",
    "-Dyarn.app.container.log.dir=<LOG_DIR>",
    "-Dyarn.app.container.log.filesize=0",
    "-Dhadoop.root.logger=INFO,CLA",
    "-Dhadoop.root.logfile=syslog",
    // Java 17 needs the second, and with the first Java 8 passes over it.
    "-XX:+IgnoreUnrecognizedVMOptions --add-opens=java.base/java.lang=ALL-UNNAMED",
    conf.get("yarn.app.mapreduce.am.admin-command-opts") ?? "",
    conf.get("yarn.app.mapreduce.am.command-opts") ?? "-Xmx1024m",
    "org.apache.hadoop.mapreduce.v2.app.MRAppMaster",
    "1><LOG_DIR>/stdout 2><LOG_DIR>/stderr",
  ].join(" ");
}

function masterEnvironment(conf: JobConf): Record<string, string> {
  const assignments = ["yarn.app.mapreduce.am.admin.user.env", "yarn.app.mapreduce.am.env"].flatMap(
    (name) => [
      ...splitList(conf.get(name)),
      ...conf.entries
        .filter(([key]) => key.startsWith(`${name}.`))
        .map(([key, value]) => `${key.slice(name.length + 1)}=${value}`),
    ],
  );
  const variables = assignments.flatMap((text) => {
    const [, name, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
    return name ? [[name, value]] : [];
  });
  // A framework's archive holds all of Hadoop, which must not mix with the node's own.
  const hasFramework = conf.get("mapreduce.application.framework.path");
  const classpath = [
    "{{PWD}}",
    ...(hasFramework ? [] : listOr(conf, "yarn.application.classpath", YARN_CLASSPATH)),
    ...listOr(conf, "mapreduce.application.classpath", MAPREDUCE_CLASSPATH),
  ];
  return { ...Object.fromEntries(variables), CLASSPATH: classpath.join("<CPS>") };
}
