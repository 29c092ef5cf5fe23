import { readFile } from "node:fs/promises";

/** The resident bytes of these processes together. One that has just ended has none. */
export async function memoryOf(pids: readonly (number | undefined)[]): Promise<number> {
  const running = pids.filter((pid) => pid !== undefined);
  const sizes = await Promise.all(running.map((pid) => residentBytes(pid).catch(() => 0)));
  return sizes.reduce((total, bytes) => total + bytes, 0);
}

async function residentBytes(pid: number): Promise<number> {
  // On Linux, pidusage leaves a file open when two calls overlap, or the process ends during one.
  if (process.platform === "linux") {
    const status = await readFile(`/proc/${pid}/status`, "latin1");
    return Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0) * 1024;
  }
  const { default: pidusage } = await import("pidusage");
  return (await pidusage(pid)).memory;
}
