import { cpSync, rmSync } from "node:fs";
import path from "node:path";
import { ALIASES } from "../conf/job-conf.ts";
import type { Attempt } from "../task/attempt.ts";
import { TaskFailure } from "../task/failure.ts";
import { fromByteString } from "./byte-strings.ts";
import { resolveCommand } from "./command.ts";
import { RecentFeeds, type Feed } from "./feeds.ts";
import { ErrorTail, findFailingLine, scriptFailure } from "./script-failure.ts";
import { runScript, type Launch } from "./script-process.ts";
import type { Stage } from "./stages.ts";

/** Systems refuse to start a program with a much longer variable. */
const MAX_VARIABLE = 30_000;

export interface ScriptSpec {
  readonly stage: Stage;
  readonly command: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** Runs one stage's script over some lines, and hands on each line that it prints. */
export async function pipeThrough(
  attempt: Attempt,
  spec: ScriptSpec,
  feeds: AsyncIterable<Feed> | Iterable<Feed>,
  output: (line: string) => void,
): Promise<void> {
  // A folder of its own, as on Hadoop, since scripts of one job run side by side.
  const cwd = path.join(attempt.plan.scratchFolder, `${attempt.order.attemptId}.work`);
  cpSync(attempt.plan.sideFilesFolder, cwd, { recursive: true });
  const launch: Launch = {
    argv: resolveCommand(spec.command, cwd),
    cwd,
    env: environmentOf(attempt, spec),
  };
  const recent = new RecentFeeds();
  async function* input(): AsyncGenerator<Buffer> {
    for await (const feed of feeds) {
      recent.add(feed);
      attempt.beat();
      yield feed.bytes;
    }
  }
  const tail = new ErrorTail();
  const ending = await runScript(launch, input(), {
    started: (pid) => attempt.send({ type: "script", pid }),
    output(line) {
      output(line);
      attempt.tick();
    },
    error(line) {
      if (!report(attempt, line)) {
        tail.add(line);
        process.stderr.write(`${fromByteString(line)}\n`);
      }
      attempt.tick();
    },
  });
  attempt.send({ type: "script" });

  if (ending && attempt.conf.flag("stream.non.zero.exit.is.failure")) {
    const failure = scriptFailure(`The ${spec.stage} (${spec.command}) ${ending}.`, tail, cwd);
    const place = await findFailingLine(launch, recent, tail.cause, () => attempt.beat());
    throw new TaskFailure({ ...failure, ...place });
  }
  rmSync(cwd, { recursive: true, force: true });
}

/** Acts on a counter or status line. Any other, a malformed one too, belongs in the log. */
function report(attempt: Attempt, bytes: string): boolean {
  const prefix = attempt.conf.text("stream.stderr.reporter.prefix");
  if (!bytes.startsWith(prefix)) return false;
  const line = fromByteString(bytes.slice(prefix.length)).trimEnd();
  const [, group, name, amount] = /^counter:\s*([^,]*),([^,]*),([+-]?\d+),*$/.exec(line) ?? [];
  if (amount !== undefined) attempt.meter.counter(group, name).increment(Number(amount));
  else if (line.startsWith("status:")) attempt.setStatus(line.slice("status:".length).trim());
  else return false;
  return true;
}

function environmentOf({ conf }: Attempt, spec: ScriptSpec): NodeJS.ProcessEnv {
  // Python on Windows would otherwise read and print the system's code page.
  const environment: NodeJS.ProcessEnv = { PYTHONUTF8: "1", ...process.env };
  // Container images set this, and it makes each print a system call. -cmdenv can bring it back.
  delete environment.PYTHONUNBUFFERED;
  for (const name of [...conf.entries.map(([each]) => each), ...ALIASES.keys()]) {
    const value = conf.get(name);
    if (value === undefined || value.length > MAX_VARIABLE || value.includes("\0")) continue;
    environment[name.replace(/[^a-z\d]/gi, "_")] = value;
  }
  return { ...environment, ...spec.env };
}
