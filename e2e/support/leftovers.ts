import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import pidtree from "pidtree";
import type { TestServer } from "./howdah.ts";
import { eventually } from "./jobs.ts";

export function childrenOf(server: TestServer): Promise<number[]> {
  return pidtree(server.process.pid!);
}

/** False if the process is gone. Signal 0 only asks. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export function expectEnded(pids: readonly number[]): Promise<void> {
  return eventually("the server's children ended", () => !pids.some((pid) => signal(pid, 0)));
}

export function expectNoTemporaryFiles(
  { data }: TestServer,
  volumes = [path.join(data, "volume")],
): Promise<void> {
  const folders = [
    path.join(data, "scratch"),
    ...volumes.map((each) => path.join(each, "staging")),
  ];
  return eventually("the temporary files were removed", () =>
    folders.every((folder) => !existsSync(folder) || readdirSync(folder).length === 0),
  );
}
