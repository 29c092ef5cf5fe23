import path from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { dataFolder } from "../../server/data-folder.ts";
import { startServer } from "../../server/main.ts";

interface ServeFlags {
  port: number;
  host: string;
  data?: string;
  volumes?: string;
  auth: "token" | "simple";
  open: boolean;
}

export async function main(args: string[]): Promise<number> {
  const flags = new Command("howdah serve")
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
    .option("--no-open", "do not open a browser")
    .parse(args, { from: "user" })
    .opts<ServeFlags>();

  const stopRequested = new Promise((resolve) => {
    process.once("SIGINT", resolve).once("SIGTERM", resolve);
  });
  const data = dataFolder(flags.data);
  const server = await startServer({
    ...flags,
    data,
    volumes: flags.volumes?.split(",").map((volume) => path.resolve(volume)),
    token: process.env.HOWDAH_TOKEN || undefined,
  });
  const link = `${server.url}/?token=${encodeURIComponent(server.token)}`;
  console.log(`Howdah is ready at ${link}\nIts data is in ${data}. Press Ctrl-C to stop.`);
  if (flags.open) await openInBrowser(link);

  await stopRequested;
  await server.close();
  return 0;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

async function openInBrowser(link: string): Promise<void> {
  const { default: open } = await import("open");
  await open(link).catch(() => console.log("No browser could be opened. Open the link yourself."));
}
