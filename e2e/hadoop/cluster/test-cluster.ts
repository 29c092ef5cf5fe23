import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { install, run, type Installation } from "./install.ts";
import { writeScripts } from "./scripts.ts";
import { KEYSTORE_PASSWORD, writeSiteFiles } from "./site-files.ts";

/** They undo the flags that make a JVM start fast. */
const FULL_SPEED = ["-XX:TieredStopAtLevel=4", "-XX:-UseSerialGC", "-XX:+UseParallelGC", "-Xmx2g"];

/** Real HDFS with two NameNodes, YARN with two ResourceManagers, and JobHistory, on 127.0.0.1. */
export class TestCluster {
  readonly folder: string = mkdtempSync(path.join(tmpdir(), "howdah-hadoop-"));
  readonly conf: string = path.join(this.folder, "conf");
  readonly hadoop: string = path.join(this.folder, "bin/hadoop");
  readonly log: string = path.join(this.folder, "daemons.log");
  readonly #daemons: ChildProcess[] = [];

  static start(): Promise<TestCluster> {
    return TestCluster.#start([["storage", "rm1", "rm2"], ["worker"]], ["-Xmx512m"]);
  }

  /** HDFS alone, set to run fast, for timing. */
  static startHdfs(): Promise<TestCluster> {
    return TestCluster.#start([["storage"]], FULL_SPEED);
  }

  /** The roles of one stage start together, once the stage before is ready. */
  static async #start(stages: string[][], flags: string[]): Promise<TestCluster> {
    if (process.platform === "win32") {
      throw new Error("Hadoop's daemons need Linux. On Windows, run this in WSL.");
    }
    const cluster = new TestCluster();
    const hadoop = await cluster.#prepare();
    try {
      for (const roles of stages) {
        await Promise.all(roles.map((role) => cluster.#launch(role, hadoop, flags)));
      }
    } catch (error) {
      await cluster.#stopDaemons();
      throw error;
    }
    return cluster;
  }

  async stop(): Promise<void> {
    await this.#stopDaemons();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #prepare(): Promise<Installation> {
    const { folder, conf } = this;
    const hadoop = await install();
    // The daemons want folders for their own pages, which are not in the jars.
    for (const pages of ["hdfs", "datanode"]) {
      mkdirSync(path.join(conf, "webapps", pages), { recursive: true });
    }
    writeScripts(folder, conf, hadoop);
    await this.#makeCertificate();
    await writeSiteFiles(conf, folder);
    return hadoop;
  }

  async #stopDaemons(): Promise<void> {
    const running = this.#daemons.filter((daemon) => daemon.exitCode === null);
    for (const daemon of running) daemon.stdin!.end();
    await Promise.all(running.map((daemon) => once(daemon, "exit")));
  }

  async #launch(role: string, hadoop: Installation, flags: string[]): Promise<void> {
    const { folder, conf } = this;
    const opens = "--add-opens=java.base/java.lang=ALL-UNNAMED";
    const args = [...flags, opens, "-cp", `${conf}:${hadoop.jars}`, "Daemons", role, folder];
    const daemon = spawn(path.join(folder, "bin/java"), args, {
      // Out of Ctrl-C's reach, so that it lives to end its containers.
      detached: true,
      stdio: ["pipe", "pipe", openSync(this.log, "a")],
      env: {
        PATH: `${path.dirname(process.execPath)}:${process.env.PATH}`,
        JAVA_HOME: folder,
        HADOOP_CONF_DIR: conf,
        HADOOP_HOME: hadoop.home,
        HADOOP_COMMON_HOME: hadoop.home,
      },
    });
    this.#daemons.push(daemon);
    for await (const output of daemon.stdout!.iterator({ destroyOnReturn: false })) {
      if (/^ready$/m.test(String(output))) return;
    }
    throw new Error(`Hadoop did not start. See ${this.log}`);
  }

  /** A certificate that no system trusts, kept as `ca.pem`. */
  async #makeCertificate(): Promise<void> {
    const store = ["-keystore", "server.p12", "-storepass", KEYSTORE_PASSWORD];
    const subject = ["-dname", "CN=127.0.0.1", "-ext", "san=ip:127.0.0.1"];
    await run("keytool", ["-genkeypair", "-keyalg", "EC", ...subject, ...store], {
      cwd: this.conf,
    });
    await run("keytool", ["-exportcert", "-rfc", "-file", "ca.pem", ...store], { cwd: this.conf });
  }
}
