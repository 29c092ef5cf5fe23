import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { packagePath } from "../../../server/package-root.ts";

const SOURCES = ["pom.xml", "Daemons.java", "LoopbackOnly.java"].map((name) =>
  packagePath(`e2e/hadoop/cluster/${name}`),
);
const STREAMING_JAR = "hadoop-streaming-3.4.2.jar";

export const run = promisify(execFile);

/** Laid out as Hadoop's own download is, so that its default class paths hold. */
export interface Installation {
  readonly home: string;
  /** A class path entry. */
  readonly jars: string;
  readonly streamingJar: string;
  readonly launcherJar: string;
}

/** Fetches Hadoop's jars and compiles the launcher, once for each version of these sources. */
export async function install(): Promise<Installation> {
  const hash = createHash("sha256").update(SOURCES.map((file) => readFileSync(file)).join());
  const home = packagePath(`node_modules/.cache/hadoop-${hash.digest("hex").slice(0, 8)}`);
  const lib = path.join(home, "share/hadoop/common/lib");
  const installation = {
    home,
    jars: path.join(lib, "*"),
    streamingJar: path.join(home, "share/hadoop/tools/lib", STREAMING_JAR),
    launcherJar: path.join(home, "launcher.jar"),
  };
  if (existsSync(installation.launcherJar)) return installation;

  console.error("Fetching Hadoop from Maven Central. This needs Maven and a JDK 17.");
  rmSync(home, { recursive: true, force: true });
  const [pom, ...sources] = SOURCES;
  const copy = ["dependency:copy-dependencies", "-DincludeScope=runtime"];
  await run("mvn", ["-B", "-q", "-f", pom, ...copy, `-DoutputDirectory=${lib}`]);
  mkdirSync(path.dirname(installation.streamingJar), { recursive: true });
  renameSync(path.join(lib, STREAMING_JAR), installation.streamingJar);

  const [classes, manifest] = [path.join(home, "classes"), path.join(home, "manifest")];
  await run("javac", ["-proc:none", "-cp", installation.jars, "-d", classes, ...sources]);
  writeFileSync(
    manifest,
    "Premain-Class: LoopbackOnly\nCan-Retransform-Classes: true\nClass-Path: share/hadoop/common/lib/asm-9.7.1.jar\n",
  );
  await run("jar", ["cfm", installation.launcherJar, manifest, "-C", classes, "."]);
  return installation;
}
