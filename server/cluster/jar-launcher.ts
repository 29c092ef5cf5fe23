import type { ChildProcess } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { ClusterInfo } from "../../shared/cluster.ts";
import { HowdahError } from "../../shared/errors.ts";
import type { FileContent } from "../fs/file-system.ts";
import { runHadoopJar } from "./hadoop-jar.ts";

const KEPT_LINES = 15;

/** Runs the drivers of uploaded jars. Each goes on to its end, since it may submit further jobs. */
export class JarLauncher {
  readonly #scratchRoot: string;
  readonly #keep: (jobId: string) => Promise<void>;
  readonly #drivers = new Set<ChildProcess>();

  constructor(scratchRoot: string, keep: (jobId: string) => Promise<void>) {
    this.#scratchRoot = scratchRoot;
    this.#keep = keep;
  }

  /** Gives the id of the first job that the jar submits. */
  async launch(cluster: ClusterInfo, jar: FileContent, args: readonly string[]): Promise<string> {
    await mkdir(this.#scratchRoot, { recursive: true });
    const folder = await mkdtemp(path.join(this.#scratchRoot, "howdah-jar-"));
    return new Promise((resolve, reject) => {
      const submitted = (id: string): void => void this.#keep(id).then(() => resolve(id), reject);
      this.#drive(cluster, path.join(folder, "job.jar"), jar, args, submitted)
        .finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }))
        .catch(reject);
    });
  }

  close(): void {
    for (const driver of this.#drivers) driver.kill();
  }

  async #drive(
    cluster: ClusterInfo,
    file: string,
    jar: FileContent,
    args: readonly string[],
    submitted: (jobId: string) => void,
  ): Promise<void> {
    await writeFile(file, jar);
    let lines: string[] = [];
    let hasSubmitted = false;
    const run = runHadoopJar(cluster, [file, ...args], {
      line(_stream, text) {
        if (!/^\s+at |\bINFO\b/.test(text)) lines = [...lines, text].slice(-KEPT_LINES);
      },
      submitted(jobId) {
        hasSubmitted = true;
        submitted(jobId);
      },
    });
    this.#drivers.add(run.process);
    const code = await run.exitCode.finally(() => this.#drivers.delete(run.process));
    if (hasSubmitted) return;
    const problem = `The jar ended with code ${code} and submitted no job to YARN. Check its class and arguments.`;
    throw new HowdahError("invalidJob", [problem, ...lines].join("\n"));
  }
}
