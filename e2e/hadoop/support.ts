import { randomUUID } from "node:crypto";
import path from "node:path";
import { Connection } from "../../server/cluster/connection.ts";
import { checkCluster } from "../../server/cluster/doctor.ts";
import { readClusterConfig } from "../../server/cluster/site/cluster-config.ts";
import { foldEvents } from "../../shared/report/fold.ts";
import { isFinal, type JobReport } from "../../shared/report/job-report.ts";
import { TestServer } from "../support/howdah.ts";
import { install, run } from "./cluster/install.ts";

const FOLDER = process.env.HOWDAH_TEST_CLUSTER!;
export const CONF = path.join(FOLDER, "conf");
export const HADOOP = path.join(FOLDER, "bin/hadoop");
export const URI = "hdfs://mycluster";

export const cluster = new Connection(readClusterConfig({ hadoopConf: CONF }, {}));
export const hdfs = cluster.fileSystem();

export const freshFolder = (): string => `/tests/${randomUUID().slice(0, 8)}`;

export const startAttached = (...args: string[]): Promise<TestServer> =>
  TestServer.start("--hadoop-conf", CONF, "--hadoop-command", HADOOP, ...args);

export async function hadoop(...args: string[]): Promise<string> {
  return (await run(HADOOP, args)).stdout;
}

/** Swaps the active NameNode and the standby. */
export async function failOver(): Promise<void> {
  const [first] = await checkCluster(cluster);
  await hadoop(
    "haadmin",
    "-failover",
    ...(first.state === "standby" ? ["nn2", "nn1"] : ["nn1", "nn2"]),
  );
}

/** Follows a job as a page would, until `isEnough` or its end. */
export async function reportOf(
  server: TestServer,
  id: string,
  isEnough = (report: JobReport): boolean => isFinal(report.state),
): Promise<JobReport> {
  for (let report: JobReport | undefined; ;) {
    const response = await server.fetch(
      `/api/jobs/${id}/events?after=${report?.seq ?? 0}&wait=true`,
    );
    if (!response.ok) throw new Error(await response.text());
    report = foldEvents(report, (await response.json()).events);
    if (isEnough(report) || isFinal(report.state)) return report;
  }
}

/** Compiles WordCount.java in `folder`, and gives the path of its jar. */
export async function buildJar(folder: string): Promise<string> {
  const [classes, jar] = [path.join(folder, "classes"), path.join(folder, "wordcount.jar")];
  const source = path.join(import.meta.dirname, "WordCount.java");
  await run("javac", ["-proc:none", "-cp", (await install()).jars, "-d", classes, source]);
  await run("jar", ["cf", jar, "-C", classes, "."]);
  return jar;
}
