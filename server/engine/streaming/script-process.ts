import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";

export interface Launch {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

export interface ScriptListener {
  started?(pid: number | undefined): void;
  /** Both take byte strings. */
  output(line: string): void;
  error(line: string): void;
}

/** Feeds a script to its end. Gives how it ended, or nothing if that was with code 0. */
export async function runScript(
  { argv: [program, ...args], cwd, env }: Launch,
  input: AsyncIterable<Buffer> | Iterable<Buffer>,
  listener: ScriptListener,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const child = spawn(program, args, {
    cwd,
    env,
    signal,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  listener.started?.(child.pid);
  const exited = once(child, "exit");
  const feed = async (): Promise<void> => {
    child.stdin.on("error", () => {});
    for await (const bytes of input) {
      if (await written(child.stdin, bytes)) continue;
      // A script that has succeeded early, such as `head`, still has all its input counted.
      const [code] = await exited;
      if (code !== 0) break;
    }
    child.stdin.end();
  };
  await Promise.all([
    exited,
    feed(),
    eachLine(child.stdout, (line) => listener.output(line)),
    eachLine(child.stderr, (line) => listener.error(line)),
  ]);
  if (child.signalCode) return `was ended by ${child.signalCode}`;
  return child.exitCode === 0 ? undefined : `exited with code ${child.exitCode}`;
}

/** False once the script has stopped reading. */
function written(stream: Writable, bytes: Buffer): Promise<boolean> {
  return new Promise((resolve) => stream.write(bytes, (error) => resolve(!error)));
}

/** LF, CRLF and a lone CR each end a line, as they do for Hadoop's LineReader. */
async function eachLine(stream: Readable, visit: (line: string) => void): Promise<void> {
  let unfinished = "";
  let endedWithCr = false;
  const take = (chunk: string): void => {
    const rest = endedWithCr && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    endedWithCr = rest.endsWith("\r");
    const text = rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest;
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      visit(start === 0 ? unfinished + text.slice(0, end) : text.slice(start, end));
      start = end + 1;
    }
    unfinished = start === 0 ? unfinished + text : text.slice(start);
  };
  // Scripts print in small pieces, for which `for await` would cost as much as their lines do.
  stream.on("data", (chunk: Buffer) => {
    try {
      take(chunk.toString("latin1"));
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
  await finished(stream);
  if (unfinished !== "") visit(unfinished);
}
