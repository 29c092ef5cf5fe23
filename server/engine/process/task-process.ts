import { fork, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../../package-root.ts";
import { LocationMemory } from "../task/location-memory.ts";
import type { AttemptOrder, Failure, JobPlan, Notice, Order, Reply } from "../task/protocol.ts";
import { watchGroup } from "./undertaker.ts";

const IS_WINDOWS = process.platform === "win32";
const KEPT_STDERR = 8 * 1024;
/** The heap's limit lies under the task's, so that V8 collects garbage before the task is killed. */
const HEAP_SHARE = 0.85;
const V8_FLAGS = [
  // A record's garbage dies at once, so a small nursery is as quick as a large one.
  "--max-semi-space-size=8",
  // Every core has a task, so helper threads only take from another. Node 20 also optimizes
  // lukewarm code too soon, and gives up inlining halfway down `ctx.write`.
  ...(process.version.startsWith("v20.")
    ? [
        "--no-parallel-scavenge",
        "--interrupt-budget=400000",
        "--max-inlined-bytecode-size-cumulative=2000",
      ]
    : []),
];

/** The server's own, less what would let a job act as the superuser without meaning to. */
export function taskEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^HOWDAH_(\w+_)?TOKEN$/.test(name));
  return Object.fromEntries(kept);
}

export type Outcome = Reply | { readonly type: "outOfMemory" };

interface Pending {
  readonly onNotice: (notice: Notice) => void;
  readonly resolve: (outcome: Outcome) => void;
}

/** A child process that runs one job's code, with all that the job starts in turn. */
export class TaskProcess {
  readonly memoryMb: number;
  /** Settles once the process is gone, and can write nothing more. */
  readonly ended: Promise<void>;
  isAlive = true;

  readonly #child: ChildProcess;
  readonly #locations = new LocationMemory();
  #pending: Pending | undefined;
  #hasPlan = false;
  #stderr = "";

  constructor(memoryMb: number) {
    this.memoryMb = memoryMb;
    this.#child = fork(packagePath("dist/task.js"), {
      execArgv: [`--max-old-space-size=${Math.floor(memoryMb * HEAP_SHARE)}`, ...V8_FLAGS],
      env: taskEnvironment(),
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      // A process group of its own, which can be killed whole.
      detached: !IS_WINDOWS,
    });
    this.#child.on("message", (message: Notice | Reply) => this.#receive(message));
    this.#child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(0, KEPT_STDERR);
    });
    this.ended = once(this.#child, "exit").then(
      ([code, signal]) => this.#afterExit(`ended unexpectedly (${signal ?? `exit code ${code}`})`),
      (error: Error) => this.#afterExit(`could not start (${error.message})`),
    );
    if (!IS_WINDOWS && this.pid !== undefined) watchGroup(this.pid, this.ended);
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  describe(code: string): Promise<Outcome> {
    return this.#order({ type: "describe", code }, () => {});
  }

  run(plan: JobPlan, attempt: AttemptOrder, onNotice: Pending["onNotice"]): Promise<Outcome> {
    const order: Order = {
      type: "run",
      plan: this.#hasPlan ? undefined : plan,
      attempt: this.#locations.shorten(attempt),
    };
    this.#hasPlan = true;
    return this.#order(order, onNotice);
  }

  /** Ends the process, and what it is doing, with this failure. */
  stop(failure: Failure): void {
    this.#settle({ type: "failed", failure });
    this.kill();
  }

  kill(): void {
    const { pid, isAlive } = this;
    this.isAlive = false;
    if (!isAlive || pid === undefined) return;
    if (IS_WINDOWS) {
      spawn("taskkill", ["/pid", String(pid), "/T", "/F"], {
        stdio: "ignore",
        windowsHide: true,
      }).on("error", () => this.#child.kill());
      return;
    }
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // The whole group has already gone.
    }
  }

  #order(order: Order, onNotice: Pending["onNotice"]): Promise<Outcome> {
    return new Promise((resolve) => {
      this.#pending = { onNotice, resolve };
      // A message that cannot be sent is answered for by the exit.
      if (this.isAlive) this.#child.send(order, () => {});
      else this.stop({ message: "The task's process ended before its work.", isCertain: false });
    });
  }

  #receive(message: Notice | Reply): void {
    switch (message.type) {
      case "failed":
        // Its sort buffer and files are in no state to go on with.
        this.#settle(message);
        return this.kill();
      case "described":
      case "succeeded":
        return this.#settle(message);
      default:
        this.#pending?.onNotice(message);
    }
  }

  #settle(outcome: Outcome): void {
    this.#pending?.resolve(outcome);
    this.#pending = undefined;
  }

  async #afterExit(how: string): Promise<void> {
    if (IS_WINDOWS) this.isAlive = false;
    this.kill();
    const { stderr } = this.#child;
    // A crash explains itself on standard error, which a child that escaped could hold open.
    if (this.#pending && stderr && !stderr.closed) {
      await once(stderr, "close", { signal: AbortSignal.timeout(1000) }).catch(() => {});
    }
    stderr?.destroy();
    if (this.#child.connected) this.#child.disconnect();
    if (/heap out of memory|allocation failed/i.test(this.#stderr))
      this.#settle({ type: "outOfMemory" });
    const message = `The task's process ${how}.`;
    this.stop({ message, trace: this.#stderr || undefined, isCertain: false, quotesNothing: true });
  }
}
