import type { JobRequest } from "../../../shared/job-request.ts";
import type {
  ClusterCheck,
  KeyTrail,
  SampleStart,
  Trace,
  Trial,
  Variation,
  VariationResult,
} from "../../../shared/replay.ts";
import type { Workspace } from "../embedded-runner.ts";
import { prepareJob, type PreparedJob } from "../plan/prepare-job.ts";
import { lengthOf, planSplits } from "../plan/splits.ts";
import { differences } from "./differences.ts";
import type { Probe } from "./probe.ts";
import { Replayer, type ReplayMap } from "./replayer.ts";
import { sampleOf } from "./sample.ts";

const TRY = { seconds: 5, keep: 200 };
const CHECK = { seconds: 20, records: 2000, keepLines: 100_000 };
const FOLLOW = { seconds: 60, bytes: 128 * 2 ** 20, maps: 500, keep: 50 };

/** Each stage of each streaming task starts an interpreter, which is no sign of an endless loop. */
function patienceFor({ plan }: PreparedJob): number {
  return plan.program.kind === "streaming" ? 4 : 1;
}

/** Runs a job on its first records, and shows each stage. */
export async function tryJob(
  workspace: Workspace,
  request: JobRequest,
  { records, from }: { readonly records: number; readonly from?: SampleStart },
  signal: AbortSignal,
): Promise<Trial> {
  const startedAt = performance.now();
  const job = await prepareJob(request, workspace.planning);
  const replayer = new Replayer(job, workspace, {
    seconds: TRY.seconds * patienceFor(job),
    signal,
  });
  const keep = Math.max(TRY.keep, records);
  const trace = await replayer.run(sampleOf(job.files, records, from), {
    combines: 1,
    keep,
    keepLines: keep,
  });
  return { ...trace, millis: Math.round(performance.now() - startedAt) };
}

/** Runs a sample in the ways that a cluster is free to, and compares the results. */
export async function checkJob(
  workspace: Workspace,
  request: JobRequest,
  signal: AbortSignal,
): Promise<ClusterCheck> {
  const job = await prepareJob(request, workspace.planning);
  const replayer = new Replayer(job, workspace, {
    seconds: CHECK.seconds * patienceFor(job),
    signal,
  });
  const sample = sampleOf(job.files, CHECK.records);
  const probe: Probe = { combines: 0, keep: 0, keepLines: CHECK.keepLines };
  const plain = await replayer.run(sample, probe);
  const counts = plain.maps.map(({ records }) => records.total);
  const records = counts.reduce((sum, count) => sum + count, 0);
  if (plain.failure) return { records, failure: plain.failure, results: [] };

  const variations: [Variation, boolean, readonly ReplayMap[], Partial<Probe>][] = [
    ["combineOnce", plain.hasCombiner, sample, { combines: 1 }],
    ["combineTwice", plain.hasCombiner, sample, { combines: 2 }],
    ["otherSplits", true, cutUnevenly(sample, counts), { combines: 1 }],
    ["otherOrder", plain.reducers > 0, sample.toReversed(), { reverses: true }],
  ];
  const linesOf = ({ lines }: Trace): string[] => lines.items.map(({ text }) => text);
  const separator = job.conf.text("mapreduce.output.textoutputformat.separator");
  const results: VariationResult[] = [];
  for (const [variation, applies, maps, change] of variations) {
    if (!applies) continue;
    const varied = await replayer.run(maps, { ...probe, ...change });
    const { failure } = varied;
    // Two excerpts of outputs in different orders would differ although the outputs do not.
    const isWhole =
      !failure && [plain, varied].every(({ lines }) => lines.items.length === lines.total);
    if (!failure && !isWhole) continue;
    const found = failure
      ? { items: [], total: 0 }
      : differences(linesOf(plain), linesOf(varied), separator);
    results.push({ variation, differences: found, failure });
  }
  return { records, results };
}

function cutUnevenly(sample: readonly ReplayMap[], counts: readonly number[]): ReplayMap[] {
  return sample
    .flatMap(({ slices }, file) => {
      const cuts = [0, 0.15, 0.45, 1].map((fraction) => Math.ceil(counts[file] * fraction));
      const windows = cuts
        .slice(1)
        .map((end, index) => ({ offset: 0, skip: cuts[index], take: end - cuts[index] }));
      return windows.filter(({ take }) => take > 0).map((window) => ({ slices, window }));
    })
    .map((map, index) => ({ ...map, index }));
}

export interface Row {
  readonly text: string;
  /** The name of the output file that holds it, if known. */
  readonly file?: string;
}

/** Replays a job to find the group behind a row, then again with only that group's records. */
export async function followRow(
  workspace: Workspace,
  request: JobRequest,
  { row, inputVersion }: { readonly row: Row; readonly inputVersion: string | undefined },
  signal: AbortSignal,
): Promise<KeyTrail> {
  const job = await prepareJob(request, workspace.planning);
  const replayer = new Replayer(job, workspace, { seconds: FOLLOW.seconds, signal });
  const all = (await planSplits(job.files, job.format, job.conf)).map((slices, index) => ({
    slices,
    index,
  }));
  const [, letter, number] = /(?:-([mr]))?-(\d{5})(?:\.\w+)?$/.exec(row.file ?? "") ?? [];
  const task = number === undefined ? undefined : Number(number);
  const isFromMap = letter === "m" || job.conf.number("mapreduce.job.reduces") === 0;
  const candidates = isFromMap && task !== undefined ? all.slice(task, task + 1) : all;
  const maps = withinCap(candidates);
  const sizeOf = (some: readonly ReplayMap[]): number =>
    some.reduce((sum, { slices }) => sum + lengthOf(slices), 0);
  const coverage = {
    bytesReplayed: sizeOf(maps),
    bytesTotal: sizeOf(candidates),
    inputHasChanged: job.details.input?.version !== inputVersion,
  };

  const limits = { combines: 1, keep: FOLLOW.keep, keepLines: FOLLOW.keep } as const;
  const { found, ...search } = await replayer.run(
    maps,
    { ...limits, row: row.text, keep: isFromMap ? FOLLOW.keep : 0 },
    task,
  );
  if (isFromMap)
    return { ...withoutIdleMaps(search), ...coverage, key: search.lines.items.at(0)?.text };
  if (!found || search.failure)
    return { ...withoutIdleMaps(search), ...coverage, groups: { items: [], total: 0 } };
  const trail = await replayer.run(maps, { ...limits, group: found.group });
  return { ...withoutIdleMaps(trail), ...coverage, key: found.key };
}

function withinCap(maps: readonly ReplayMap[]): ReplayMap[] {
  let room = FOLLOW.bytes;
  return maps.slice(0, FOLLOW.maps).filter(({ slices }) => {
    const hasRoom = room > 0;
    room -= lengthOf(slices);
    return hasRoom;
  });
}

function withoutIdleMaps(trace: Trace): Trace {
  return {
    ...trace,
    maps: trace.maps.filter(({ records, writes }) => records.total + writes.total > 0),
  };
}
