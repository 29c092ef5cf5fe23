import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../../server/package-root.ts";
import { CACHE_FOLDER } from "../support/bench.ts";

/** pyspark carries Spark's jars, and Hadoop 3.4.2's. */
const PYTHON_PACKAGES = ["pyspark==4.1.2", "duckdb==2.0.1"];
const STREAMING = "org.apache.hadoop:hadoop-streaming:3.4.2";
const OPENED_PACKAGES = ["java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch"];

export type PeerName = "Hadoop" | "Spark" | "DuckDB";

export interface PeerCommand {
  readonly argv: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

/** Needs Python with pip, a JDK 17 and Maven. Gives how to start each peer. */
export function installPeers(scratch: string): Record<PeerName, PeerCommand> {
  const [python, extraJars, classes] = ["python", "jars", "classes"].map((name) =>
    path.join(CACHE_FOLDER, name),
  );
  const run = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { stdio: "inherit" });
  if (!existsSync(path.join(python, "pyspark"))) {
    run(
      "python3",
      "-m",
      "pip",
      "install",
      "-q",
      "--no-deps",
      "--target",
      python,
      ...PYTHON_PACKAGES,
    );
  }
  if (!existsSync(extraJars)) {
    run(
      "mvn",
      "-q",
      "-B",
      "dependency:copy",
      `-Dartifact=${STREAMING}`,
      `-DoutputDirectory=${extraJars}`,
    );
  }
  const classPath = [classes, path.join(python, "pyspark/jars/*"), path.join(extraJars, "*")].join(
    path.delimiter,
  );
  const source = (file: string): string => packagePath("bench/peers", file);
  mkdirSync(classes, { recursive: true });
  run(
    "javac",
    "-proc:none",
    "-nowarn",
    "-cp",
    classPath,
    "-d",
    classes,
    source("HadoopJobs.java"),
    source("SparkJobs.java"),
  );

  const java = [
    "java",
    "-Xmx2g",
    "-XX:+UseParallelGC",
    `-Djava.io.tmpdir=${scratch}`,
    ...OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
    "-cp",
    classPath,
  ];
  return {
    Hadoop: {
      argv: [...java, "HadoopJobs", packagePath("examples/streaming")],
      // As Howdah does for its scripts.
      env: { PYTHONUNBUFFERED: undefined },
    },
    Spark: { argv: [...java, "SparkJobs"], env: { SPARK_LOCAL_IP: "127.0.0.1" } },
    DuckDB: { argv: ["python3", source("duckdb_jobs.py")], env: { PYTHONPATH: python } },
  };
}
