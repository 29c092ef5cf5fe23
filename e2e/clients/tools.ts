import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, existsSync } from "node:fs";
import path from "node:path";
import which from "which";
import { packagePath } from "../../server/package-root.ts";

// Installs real Hadoop clients on first use, and runs checks that are written for them.

const CACHE = packagePath("node_modules/.cache/clients");

function run(command: string, args: readonly string[]): void {
  const program = which.sync(command, { nothrow: true });
  if (!program) throw new Error(`These checks need ${command}. Install it, and run them again.`);
  const { status } = spawnSync(program, args, {
    stdio: "inherit",
    shell: program.endsWith(".CMD"),
  });
  if (status !== 0) throw new Error(`${command} failed: ${args.at(-1)}`);
}

let classPath: string | undefined;

/** Runs a source file in `java/`, with the jars of its pom.xml. */
export function runJava(file: string, ...args: string[]): void {
  const folder = packagePath("e2e/clients/java");
  if (!classPath) {
    mkdirSync(CACHE, { recursive: true });
    const list = path.join(CACHE, "classpath.txt");
    run("mvn", [
      "-q",
      "-B",
      "-f",
      path.join(folder, "pom.xml"),
      `-Dmdep.outputFile=${list}`,
      "dependency:build-classpath",
    ]);
    classPath = readFileSync(list, "utf8").trim();
  }
  run("java", ["-Dfile.encoding=UTF-8", "-cp", classPath, path.join(folder, file), ...args]);
}

/** Runs a script in `python/`, with the packages of its requirements.txt. */
export function runPython(file: string, ...args: string[]): void {
  const folder = packagePath("e2e/clients/python");
  const environment = path.join(CACHE, "venv");
  const isWindows = process.platform === "win32";
  const python = path.join(environment, isWindows ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python)) run(isWindows ? "python" : "python3", ["-m", "venv", environment]);
  run(python, [
    "-m",
    "pip",
    "install",
    "-q",
    "--disable-pip-version-check",
    "-r",
    path.join(folder, "requirements.txt"),
  ]);
  run(python, ["-B", path.join(folder, file), ...args]);
}
