import { spawn, type ChildProcess } from "node:child_process";
import type { Socket } from "node:net";

// If this process is killed, a task in an endless loop would never notice. A shell outside notes
// each list of groups that it is sent, and ends the last when its input does. Windows needs none.
const SCRIPT = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

const groups = new Set<number>();
let shell: ChildProcess | undefined;

/** Sees that a process group does not outlive this process. */
export function watchGroup(leader: number, ended: Promise<void>): void {
  groups.add(leader);
  sendGroups();
  void ended.then(() => {
    groups.delete(leader);
    sendGroups();
  });
}

function sendGroups(): void {
  shell ??= startShell();
  shell.stdin?.write(`${[...groups].map((leader) => -leader).join(" ")}\n`);
}

function startShell(): ChildProcess {
  const child = spawn("/bin/sh", ["-c", SCRIPT], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const forget = (): void => {
    if (shell === child) shell = undefined;
  };
  child.on("error", forget).on("exit", forget).unref();
  (child.stdin as Socket | null)?.on("error", forget).unref();
  return child;
}
