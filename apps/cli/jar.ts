import { existsSync } from "node:fs";
import { Command } from "commander";
import { runHadoopJar } from "../../server/cluster/hadoop-jar.ts";
import { findHadoopCommand } from "../../server/cluster/site/cluster-config.ts";
import type { ServerMode } from "../../shared/cluster.ts";
import { HowdahError, messageOf } from "../../shared/errors.ts";
import { requestJson } from "../client/api.ts";
import { findServer } from "../client/connection.ts";
import { JobHandle } from "../client/job-handle.ts";

/** The driver runs here and not in the server, so that it has this folder and this terminal. */
export async function main(args: string[]): Promise<number> {
  const command = new Command("howdah jar")
    .description("Run a Java job with `hadoop jar` on the server's cluster, and keep its report.")
    .argument("<jar>")
    .argument("[class-and-arguments...]")
    .option("--hadoop-command <file>", "the `hadoop` command (default: the server's)")
    .option("--data <dir>", "the data folder of the server to use")
    .passThroughOptions()
    .parse(args, { from: "user" });
  const flags = command.opts<{ data?: string; hadoopCommand?: string }>();
  const server = findServer({ data: flags.data });
  const { cluster, isReadOnly } = await requestJson<ServerMode>(server, "/api/mode");
  if (!cluster || isReadOnly) {
    throw new HowdahError(
      "unsupported",
      "A Java job needs a cluster to run on. Start the server with --hadoop-conf DIR, and without --read-only.",
    );
  }
  const isHere = (file?: string): string | undefined =>
    file && existsSync(file) ? file : undefined;
  const setup = {
    ...cluster,
    user: server.user ?? cluster.user,
    confFolder: isHere(cluster.confFolder),
    hadoopCommand: findHadoopCommand(flags.hadoopCommand ?? isHere(cluster.hadoopCommand)),
  };
  const kept: Promise<void>[] = [];
  const keep = async (id: string): Promise<void> => {
    await requestJson(server, `/api/cluster/jobs/${id}/keep`, { method: "POST" });
    console.error(`Howdah's report of ${id}: ${new JobHandle(server, id).url}`);
  };
  const { exitCode } = runHadoopJar(setup, command.args, {
    line: (stream, text) => void process[stream].write(`${text}\n`),
    submitted(id) {
      kept.push(keep(id).catch((error: unknown) => console.error(`howdah: ${messageOf(error)}`)));
    },
  });
  const code = await exitCode;
  await Promise.all(kept);
  return code;
}
