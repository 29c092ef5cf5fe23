// Serves the pages through Vite, which reloads them, in front of a server that restarts on change.
// Arguments go to `howdah serve`.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { watch } from "rolldown";
import { createServer, type ViteDevServer } from "vite";
import { CLUSTER_TASK, PACKAGE } from "./node-bundles.ts";

const API_URLS = "^/(api|ws|webhdfs)/";
/** The server swaps a page's token for a cookie. Vite's own WebSocket has a `token` too. */
const TOKEN_URLS = "^.*[?&]token=";

let server: ChildProcess | undefined;
let pages: ViteDevServer | undefined;
/** After a restart the server must be where Vite expects it, also with `--port 0`. */
let samePort: string[] = [];

async function stopServer(): Promise<void> {
  if (server?.kill()) await once(server, "exit");
}

async function restartServer(): Promise<void> {
  await stopServer();
  const args = ["dist/howdah.js", "serve", "--no-open", ...process.argv.slice(2), ...samePort];
  const child = spawn(process.execPath, ["--enable-source-maps", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  server = child;
  createInterface(child.stdout).once("line", (greeting) => {
    void announce(new URL(/http:\S+/.exec(greeting)![0]));
  });
}

async function announce(link: URL): Promise<void> {
  samePort = ["--port", link.port];
  if (!pages) {
    const proxy = {
      [API_URLS]: { target: link.origin, ws: true },
      [TOKEN_URLS]: { target: link.origin },
    };
    pages = await (await createServer({ server: { host: "127.0.0.1", proxy } })).listen();
  }
  console.log(`Howdah is ready at ${pages.resolvedUrls!.local[0]}${link.search}`);
}

const bundler = watch([
  { ...PACKAGE, output: { ...PACKAGE.output, sourcemap: "inline" } },
  CLUSTER_TASK,
]);
let hasErrors = false;
bundler.on("event", async (event) => {
  if (event.code === "START") hasErrors = false;
  if (event.code === "END" && !hasErrors) await restartServer();
  if (event.code !== "ERROR") return;
  hasErrors = true;
  console.error(event.error.message);
});

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
await Promise.all([bundler.close(), stopServer(), pages?.close()]);
