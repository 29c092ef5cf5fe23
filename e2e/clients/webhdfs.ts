import path from "node:path";
import { removeFolder, temporaryFolder, TestServer } from "../support/howdah.ts";
import { runJava, runPython } from "./tools.ts";

export async function check(): Promise<void> {
  const scratch = temporaryFolder();
  const volumes = ["a", "b", "c"].map((name) => path.join(scratch, name)).join(",");
  const server = await TestServer.start("--auth", "simple", "--volumes", volumes);
  try {
    runPython("webhdfs_clients.py", server.url, server.token);
    runJava("FirstExercise.java", `webhdfs://${new URL(server.url).host}`, scratch);
  } finally {
    await server.stop();
    removeFolder(scratch);
  }
}
