import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Command, InvalidArgumentError, Option } from "commander";
import type { ClusterOptions } from "../../server/cluster/site/cluster-config.ts";
import { dataFolder } from "../../server/data-folder.ts";
import { startServer } from "../../server/main.ts";
import { HowdahError, messageOf } from "../../shared/errors.ts";
import { addClusterOptions, clusterConfigOf, namesCluster } from "./cluster-options.ts";

const STOP_SECONDS = 10;

interface ServeFlags extends ClusterOptions {
  port: number;
  host: string;
  data?: string;
  volumes?: string;
  auth: "token" | "simple";
  publicUrl?: URL;
  tlsCert?: string;
  tlsKey?: string;
  open: boolean;
  readOnly?: boolean;
}

export async function main(args: string[]): Promise<number> {
  const command = new Command("howdah serve")
    .description("Start the server and open its pages.")
    .option("--port <port>", "the port to listen on; 0 for any free one", parsePort, 19888)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--data <dir>", "the data folder (default: HOWDAH_DATA, else the user's data folder)")
    .option("--volumes <a,b,c>", "folders to keep blocks in, each acting as a storage node")
    .addOption(
      new Option("--auth <mode>", "simple opens WebHDFS on loopback to user.name")
        .choices(["token", "simple"])
        .default("token"),
    )
    .option("--public-url <url>", "the address that people use, such as a proxy's", parsePublicUrl)
    .option("--tls-cert <file>", "serve HTTPS with this PEM certificate chain")
    .option("--tls-key <file>", "the certificate's private key")
    .option("--read-only", "refuse every change to files, and every launch")
    .option("--no-open", "do not open a browser");
  const flags = addClusterOptions(command).parse(args, { from: "user" }).opts<ServeFlags>();
  const cluster = await clusterConfigOf(flags).catch((error: unknown) => {
    if (namesCluster(flags)) throw error;
    // The variable may be left from an installation that was never set up.
    console.error(`HADOOP_CONF_DIR is set, but no cluster is attached: ${messageOf(error)}`);
    return undefined;
  });

  checkCombination(flags);

  const stopRequested = new Promise((resolve) => {
    process.once("SIGINT", resolve).once("SIGTERM", resolve);
  });
  void stopRequested.then(() => setTimeout(stopAtOnce, STOP_SECONDS * 1000));
  const token = process.env.HOWDAH_TOKEN || undefined;
  // No process that the server starts may inherit it.
  delete process.env.HOWDAH_TOKEN;
  const data = dataFolder(flags.data);
  // V8 counts a transfer's passing buffers as heap, and would mark all of it again every 30 MB.
  setFlagsFromString("--heap-growing-percent=300");
  const server = await startServer({
    ...flags,
    data,
    cluster,
    volumes: flags.volumes?.split(",").map((volume) => path.resolve(volume)),
    token,
    tls: flags.tlsCert ? { cert: flags.tlsCert, key: flags.tlsKey! } : undefined,
  });
  const link = `${server.pagesUrl}/?token=${encodeURIComponent(server.token)}`;
  const attached = cluster
    ? `\nIt is attached to ${cluster.info.uri} as ${cluster.info.user}.`
    : "";
  console.log(
    `Howdah is ready at ${link}${attached}\nIts data is in ${data}. Press Ctrl-C to stop.`,
  );
  if (flags.open) await openInBrowser(`${server.pagesUrl}/?token=${server.ticket}`);

  await stopRequested;
  await server.close();
  // All is on disk, and a request that was cut off must not keep the process alive.
  return process.exit(0);
}

/** All that was acknowledged is on disk. Unlike `exit`, a kill waits for no thread that is stuck. */
function stopAtOnce(): void {
  console.error(`Howdah did not stop within ${STOP_SECONDS} seconds, so it ends its own process.`);
  process.kill(process.pid, "SIGKILL");
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  const isPlain = url && url.href === url.origin + url.pathname;
  if (isPlain && /^https?:$/.test(url.protocol) && /^(\/[\w.~-]+)*\/?$/.test(url.pathname))
    return url;
  throw new InvalidArgumentError(
    "Give a URL such as https://example.org/howdah, with only letters, digits and -._~ in its path.",
  );
}

function checkCombination({ auth, publicUrl, tlsCert, tlsKey }: ServeFlags): void {
  if (!tlsCert !== !tlsKey) {
    throw new HowdahError("illegalArgument", "Give both --tls-cert and --tls-key.");
  }
  if (auth === "simple" && publicUrl) {
    throw new HowdahError(
      "illegalArgument",
      "--auth simple trusts loopback, so a proxy would open every file to everyone. Leave out --auth simple or --public-url.",
    );
  }
}

async function openInBrowser(link: string): Promise<void> {
  const { default: open } = await import("open");
  await open(link).catch(() => console.log("No browser could be opened. Open the link yourself."));
}
