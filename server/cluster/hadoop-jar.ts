import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import crossSpawn from "cross-spawn";
import type { ClusterInfo } from "../../shared/cluster.ts";
import { HowdahError } from "../../shared/errors.ts";
import { jobIdOf } from "../../shared/job-ids.ts";
import { taskEnvironment } from "../engine/process/task-process.ts";

/** YARN's client logs the first for every job, and MapReduce's the second for one that is awaited. */
const SUBMITTED = /(?:Submitted application|Running job:) ((?:application|job)_\d+_\d+)\s*$/;

export interface JarListener {
  line(stream: "stdout" | "stderr", text: string): void;
  /** A driver may submit any number of jobs. */
  submitted(jobId: string): void;
}

export interface JarRun {
  readonly process: ChildProcess;
  readonly exitCode: Promise<number>;
}

/** Runs `hadoop jar ARGS` against the cluster, and watches its log for jobs. */
export function runHadoopJar(
  { hadoopCommand, confFolder, user }: ClusterInfo,
  args: readonly string[],
  listener: JarListener,
): JarRun {
  if (!hadoopCommand) {
    throw new HowdahError(
      "unsupported",
      "A Java job needs Hadoop's own `hadoop` command, and none was found. Put it on the PATH, or give --hadoop-command.",
    );
  }
  const env = {
    ...taskEnvironment(),
    HADOOP_USER_NAME: user,
    HADOOP_ROOT_LOGGER: "INFO,console",
    ...(confFolder && { HADOOP_CONF_DIR: confFolder }),
  };
  const child = crossSpawn(hadoopCommand, ["jar", ...args], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const seen = new Set<string>();
  for (const stream of ["stdout", "stderr"] as const) {
    createInterface(child[stream]!).on("line", (line) => {
      listener.line(stream, line);
      const [, id] = SUBMITTED.exec(line) ?? [];
      if (id === undefined || seen.has(jobIdOf(id))) return;
      seen.add(jobIdOf(id));
      listener.submitted(jobIdOf(id));
    });
  }
  return { process: child, exitCode: once(child, "close").then(() => child.exitCode ?? 1) };
}
