import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, mkdtempSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { packagePath } from "../server/package-root.ts";
import { CASES, type Case } from "./peers/cases.ts";
import { digestOf } from "./peers/digest.ts";
import { installPeers, type PeerCommand } from "./peers/install.ts";
import { asMegabytes, asMillis, asRatio, CACHE_FOLDER, measured, report } from "./support/bench.ts";
import { withServer } from "./support/server.ts";

// BENCH_CASES=sort,sum picks some.

/** Everyone gets the best of these, which also warms a JVM. A slow job is not repeated. */
const RUNS = 3;
const ENOUGH_MILLIS = 20_000;

interface Result {
  readonly millis: number;
  readonly peakBytes: number;
  readonly digest: string;
}

export async function run(): Promise<void> {
  const scratch = mkdtempSync(path.join(CACHE_FOLDER, "scratch-"));
  try {
    const commands = installPeers(scratch);
    for (const name of process.env.BENCH_CASES?.split(",") ?? Object.keys(CASES)) {
      const each = CASES[name];
      console.log(` ${each.title} (${describeInput(each.input())})`);
      const peers = new Map<string, Result>();
      for (const peer of each.peers) {
        const result = await runPeer(commands[peer], each, scratch);
        peers.set(peer, result);
        report(peer, asMillis(result.millis), `peak ${asMegabytes(result.peakBytes)}`);
      }
      for (const [label, job] of Object.entries(each.jobs))
        compare(label, await runHowdah(job, each), peers);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Prose differs between machines. */
function describeInput(input: string): string {
  const stats = statSync(input);
  return path.basename(input) + (stats.isFile() ? `, ${asMegabytes(stats.size)}` : "");
}

function compare(label: string, own: Result, peers: ReadonlyMap<string, Result>): void {
  for (const [peer, { digest }] of peers) {
    if (digest !== own.digest)
      throw new Error(`${peer} gave ${digest}, but ${label} gave ${own.digest}.`);
  }
  const speeds = [...peers].map(([peer, { millis }]) => `${asRatio(millis / own.millis)} ${peer}`);
  const leanest = Math.min(
    ...[...peers].filter(([peer]) => peer !== "DuckDB").map(([, { peakBytes }]) => peakBytes),
  );
  const memory = `peak ${asMegabytes(own.peakBytes)} (${asRatio(own.peakBytes / leanest)} the leaner JVM's)`;
  report(label, asMillis(own.millis), memory, ...speeds);
}

async function bestOf(
  pid: number,
  work: () => Promise<unknown>,
  reset: () => unknown,
): Promise<Omit<Result, "digest">> {
  let [millis, peakBytes, spent] = [Infinity, 0, 0];
  for (let run = 0; run < RUNS && spent < ENOUGH_MILLIS; run++) {
    await reset();
    const each = await measured(pid, work);
    [millis, peakBytes, spent] = [
      Math.min(millis, each.millis),
      Math.max(peakBytes, each.peakBytes),
      spent + each.millis,
    ];
  }
  return { millis, peakBytes };
}

async function runPeer(
  { argv: [program, ...args], env }: PeerCommand,
  each: Case,
  scratch: string,
): Promise<Result> {
  const [input, output, log] = [
    each.input(),
    path.join(scratch, "output"),
    path.join(CACHE_FOLDER, "peer.log"),
  ];
  const peer = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", openSync(log, "w")],
  });
  const answers = createInterface(peer.stdout!)[Symbol.asyncIterator]();
  const runOnce = async (): Promise<void> => {
    peer.stdin!.write(`${each.peerJob}\t${input}\t${output}\n`);
    for (
      let answer = await answers.next();
      answer.value !== "done";
      answer = await answers.next()
    ) {
      if (answer.done) throw new Error(`${program} failed. See ${log}`);
    }
  };
  const best = await bestOf(peer.pid!, runOnce, () =>
    rmSync(output, { recursive: true, force: true }),
  );
  peer.stdin!.end();
  await once(peer, "exit");
  const parts = readdirSync(output).filter((name) => name.startsWith("part-"));
  return {
    ...best,
    digest: await digestOf(parts.map((name) => createReadStream(path.join(output, name)))),
  };
}

/** Through a server, with checksummed reads and a durable commit. The peers use the local disk. */
function runHowdah(job: string, each: Case): Promise<Result> {
  return withServer(async ({ server, howdah, pid }) => {
    const local = each.input();
    const { code, stderr } = await server.howdah(["dfs", "-put", local, "/"]);
    if (code !== 0) throw new Error(stderr);
    const spec = {
      job: job.endsWith(".ts") ? packagePath("bench/jobs", job) : job,
      input: `/${path.basename(local)}`,
      output: "/output",
      conf: { "mapreduce.job.reduces": 2, ...each.conf },
    };
    const best = await bestOf(
      pid,
      () => howdah.run(spec),
      () => howdah.fs.delete("/output", { recursive: true }),
    );
    async function* parts(): AsyncGenerator<Readable> {
      for (const { path: part } of await howdah.fs.list("/output"))
        yield await howdah.fs.open(part);
    }
    return { ...best, digest: await digestOf(parts()) };
  });
}
