import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";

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
  for await (const chunk of stream.setEncoding("latin1") as AsyncIterable<string>) {
    const text: string = endedWithCr && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    endedWithCr = text.endsWith("\r");
    const lines = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    for (const line of lines) visit(line);
  }
  if (unfinished !== "") visit(unfinished);
}
