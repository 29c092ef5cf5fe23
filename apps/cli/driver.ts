import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { bundleDriver } from "../../server/engine/compile/bundle.ts";
import { exampleNamed } from "../../server/engine/example-catalogue.ts";
import { packagePath } from "../../server/package-root.ts";

const USAGE = `Usage: howdah driver SCRIPT [ARGUMENTS...]

Runs a .ts or .js script that imports "howdah/client", or an example such as pagerank.`;

export async function main([script, ...args]: string[]): Promise<number> {
  if (script === undefined || script.startsWith("-")) {
    console.log(USAGE);
    return script === undefined ? 1 : 0;
  }
  const runs = exampleNamed(script)?.runs;
  const isExample = typeof runs === "object" && "driver" in runs;
  const code = await bundleDriver(isExample ? packagePath("examples", runs.driver) : script);
  const folder = await mkdtemp(path.join(tmpdir(), "howdah-driver-"));
  try {
    const file = path.join(folder, "driver.mjs");
    await writeFile(file, code);
    const child = spawn(process.execPath, ["--enable-source-maps", file, ...args], {
      stdio: "inherit",
    });
    // Ctrl-C reaches the script by itself; this process stays to clear up.
    process.on("SIGINT", () => {}).on("SIGTERM", () => child.kill());
    await once(child, "exit");
    return child.exitCode ?? 1;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
