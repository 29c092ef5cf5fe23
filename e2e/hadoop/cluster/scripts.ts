import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import which from "which";
import type { Installation } from "./install.ts";

/** Short-lived JVMs start much sooner without the optimising compiler and a parallel collector. */
const JVM_FLAGS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true";

const LOG_SETTINGS = `log4j.rootLogger=\${hadoop.log.level},console
log4j.appender.console=org.apache.log4j.ConsoleAppender
log4j.appender.console.target=System.err
log4j.appender.console.layout=org.apache.log4j.PatternLayout
log4j.appender.console.layout.ConversionPattern=%d{ISO8601} %p %c{2}: %m%n
log4j.logger.org.apache.hadoop.util.NativeCodeLoader=ERROR
hadoop.log.level=INFO
`;

/** Writes `bin/java`, which every JVM of the cluster starts through, and `bin/hadoop`. */
export function writeScripts(folder: string, conf: string, hadoop: Installation): void {
  const bin = path.join(folder, "bin");
  mkdirSync(bin);
  const write = (name: string, body: string): void =>
    writeFileSync(path.join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  write(
    "java",
    `export LC_ALL=C.UTF-8
exec "${which.sync("java")}" ${JVM_FLAGS} "-javaagent:${hadoop.launcherJar}" "$@"`,
  );
  write(
    "hadoop",
    `command=$1
shift
case $command in
  jar) class=org.apache.hadoop.util.RunJar ;;
  fs) class=org.apache.hadoop.fs.FsShell ;;
  job) class=org.apache.hadoop.mapred.JobClient ;;
  haadmin) class=org.apache.hadoop.hdfs.tools.DFSHAAdmin ;;
  rmadmin) class=org.apache.hadoop.yarn.client.cli.RMAdminCLI ;;
  version) class=org.apache.hadoop.util.VersionInfo ;;
  *) class=$command ;;
esac
classpath="\${HADOOP_CONF_DIR:-${conf}}:${hadoop.jars}"
if [ "$command" = classpath ]; then echo "$classpath"; exit; fi
exec "${bin}/java" -Xmx512m -cp "$classpath" "$class" "$@"`,
  );
  writeFileSync(path.join(conf, "log4j.properties"), LOG_SETTINGS);
}
