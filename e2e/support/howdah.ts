import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer, text } from "node:stream/consumers";
import { requestJson, type ApiOptions } from "../../apps/client/api.ts";
import { packagePath } from "../../server/package-root.ts";

const BIN = packagePath("dist/howdah.js");

export interface CommandOptions {
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly input?: string | Uint8Array;
}

export interface CommandResult {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly bytes: Buffer;
}

export function temporaryFolder(): string {
  return mkdtempSync(path.join(tmpdir(), "howdah-test-"));
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** The developer's own server and user must not leak into a test. */
function environment(overrides: Record<string, string> = {}): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(HOWDAH|HADOOP)_/.test(name));
  return { ...Object.fromEntries(kept), ...overrides };
}

/** Runs the built `howdah` command to its end. */
export async function howdah(args: string[], options: CommandOptions = {}): Promise<CommandResult> {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd: options.cwd,
    env: environment(options.env),
  });
  child.stdin.on("error", () => {}).end(options.input);
  const [bytes, stderr] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code: child.exitCode, stdout: bytes.toString(), stderr, bytes };
}

interface ServerSetup {
  readonly data?: string;
  readonly env?: Record<string, string>;
}

/** A real `howdah serve` on a free port, with a data folder of its own. */
export class TestServer {
  readonly data: string;
  url = "";
  token = "";
  stderr = "";
  process!: ChildProcess;
  readonly #args: string[];
  readonly #env?: Record<string, string>;

  private constructor({ data = temporaryFolder(), env }: ServerSetup, args: string[]) {
    this.data = data;
    this.#env = env;
    this.#args = args;
  }

  static start(...args: string[]): Promise<TestServer> {
    return TestServer.startWith({}, ...args);
  }

  static async startWith(setup: ServerSetup, ...args: string[]): Promise<TestServer> {
    const server = new TestServer(setup, args);
    await server.resume();
    return server;
  }

  get link(): string {
    return `${this.url}/?token=${this.token}`;
  }

  /** Starts again after `halt`, on the same port and data. */
  async resume(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const args = [BIN, "serve", "--no-open", "--port", port, "--data", this.data, ...this.#args];
    const child = spawn(process.execPath, args, { env: environment(this.#env) });
    this.process = child;
    child.stderr.on("data", (chunk: Buffer) => (this.stderr += chunk.toString()));
    const greeting = await new Promise<string>((resolve, reject) => {
      child.stdout.once("data", (chunk: Buffer) => resolve(chunk.toString()));
      child.once("close", () => reject(new Error(`The server did not start: ${this.stderr}`)));
    });
    [, this.url, this.token] = /(https?:\S+)\/\?token=(\S+)/.exec(greeting)!;
  }

  async halt(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.process.kill(signal)) await once(this.process, "exit");
  }

  async stop(): Promise<void> {
    await this.halt();
    removeFolder(this.data);
  }

  /** A request with the token. */
  fetch(pathAndQuery: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    headers.set("Authorization", `Bearer ${this.token}`);
    return fetch(this.url + pathAndQuery, { ...init, headers });
  }

  /** Sends JSON with the token, and throws unless all went well. */
  // oxlint-disable-next-line typescript/no-explicit-any -- Tests check the shape.
  json(pathAndQuery: string, options?: ApiOptions): Promise<any> {
    return requestJson(this, pathAndQuery, options);
  }

  /** A command that finds this server as a user's would, through the data folder. */
  howdah(args: string[], options: CommandOptions = {}): Promise<CommandResult> {
    return howdah(args, { ...options, env: { HOWDAH_DATA: this.data, ...options.env } });
  }
}
