import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import pidtree from "pidtree";
import pidusage from "pidusage";

/** Generated inputs and installed peers are kept here between runs. */
export const CACHE_FOLDER: string =
  process.env.HOWDAH_BENCH_CACHE ?? path.join(tmpdir(), "howdah-bench");
mkdirSync(CACHE_FOLDER, { recursive: true });

const SAMPLE_MILLIS = 100;

export interface Measured<Result> {
  readonly result: Result;
  readonly millis: number;
  /** The largest sum seen of the resident memory of a process and all below it. */
  readonly peakBytes: number;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of several runs, one after another. */
export async function medianMillis(
  runs: number,
  work: (run: number) => Promise<unknown>,
): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await timed(() => work(run)));
  return percentile(times, 0.5);
}

export function percentile(values: readonly number[], fraction: number): number {
  const sorted = values.toSorted((first, second) => first - second);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))];
}

/** Times some work, and watches the memory of the process `pid` with its descendants. */
export async function measured<Result>(
  pid: number,
  work: () => Promise<Result>,
): Promise<Measured<Result>> {
  let peakBytes = 0;
  let tree = [pid];
  const findTree = async (): Promise<void> => {
    tree = await pidtree(pid, { root: true }).catch(() => tree);
  };
  const sample = async (): Promise<void> => {
    peakBytes = Math.max(peakBytes, await residentBytes(tree));
  };
  await findTree();
  // Finding the tree starts `ps`, which would take a share of the cores if it were done as often.
  const timers = [
    setInterval(() => void sample(), SAMPLE_MILLIS),
    setInterval(() => void findTree(), 1000),
  ];
  const start = performance.now();
  try {
    const result = await work();
    const millis = performance.now() - start;
    await sample();
    return { result, millis, peakBytes };
  } finally {
    for (const timer of timers) clearInterval(timer);
  }
}

async function residentBytes(pids: readonly number[]): Promise<number> {
  const usages = await pidusage([...pids]).catch(() => ({}));
  return Object.values(usages).reduce((bytes, usage) => bytes + (usage?.memory ?? 0), 0);
}

export const asMillis = (millis: number): string =>
  millis < 1000 ? `${millis.toFixed(millis < 10 ? 1 : 0)} ms` : `${(millis / 1000).toFixed(1)} s`;
export const asMegabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
export const asRate = (bytes: number, millis: number): string =>
  `${Math.round(bytes / millis / 1000)} MB/s`;
export const asRatio = (ratio: number): string => `${ratio.toFixed(ratio < 1 ? 2 : 1)}x`;

/** Prints one result. */
export function report(what: string, ...figures: string[]): void {
  console.log(`  ${what.padEnd(62)} ${figures.join(", ")}`);
}
