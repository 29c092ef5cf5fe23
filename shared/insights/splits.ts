import { INPUT_FORMAT_GROUP, JOB_GROUP } from "../counters.ts";
import { shortId } from "../job-ids.ts";
import { formatBytes, formatCount, formatDuration, formatPercent } from "../quantities.ts";
import type { Insight } from "./insight.ts";
import { MIB, type DoneTask, type JobFacts } from "./job-facts.ts";
import { largestBy, sumOf } from "./statistics.ts";

// Input that was cut too finely, or not at all.

const MANY_MAPS = 50;
const LARGE_INPUT = 16 * MIB;
const MAX_SIZE = "mapreduce.input.fileinputformat.split.maxsize";
const MIN_SIZE = "mapreduce.input.fileinputformat.split.minsize";
const LINES_PER_MAP = "mapreduce.input.lineinputformat.linespermap";
const INPUT_FORMAT = "mapreduce.job.inputformat.class";
const LIBRARY = "org.apache.hadoop.mapreduce.lib.input";

export function tinyTasks(facts: JobFacts): Insight | undefined {
  const { maps } = facts.report;
  const bytes = facts.count("BYTES_READ", INPUT_FORMAT_GROUP) / maps;
  const millis = facts.count("MILLIS_MAPS", JOB_GROUP) / maps;
  // Maps that read nothing, or work long on little, are there to compute.
  const isBrief = millis > 0 && millis < (facts.isOnHadoop ? 30_000 : 2000);
  if (maps < MANY_MAPS || bytes === 0 || bytes >= MIB || !isBrief) return undefined;
  return {
    kind: "tinyTasks",
    title: `${formatCount(maps, "map")} each had very little to do`,
    evidence: `On average a map read ${formatBytes(bytes)} and ran for ${formatDuration(millis)}, its start included.`,
    ...largerSplits(facts),
  };
}

function largerSplits(facts: JobFacts): Pick<Insight, "fix" | "settings"> {
  const { details, report } = facts;
  const size = (facts.isOnHadoop ? 128 : 32) * MIB;
  if (isCutByLines(facts)) return { fix: `Give each map more lines, with ${LINES_PER_MAP}.` };
  const isCutSmall = (facts.amount(MAX_SIZE) ?? size) < MIB;
  if (isCutSmall || (details.input && details.input.files < report.maps / 2)) {
    // The least size wins over whatever made the splits small.
    const settings = { [isCutSmall ? MAX_SIZE : MIN_SIZE]: size };
    return { fix: "The input is cut into small splits. Make them larger.", settings };
  }
  const fix = "Each small file gets a map of its own. Let one map read many, or merge the files.";
  const format = combiningFormat(facts);
  if (!format) return { fix };
  return {
    fix,
    settings: { [INPUT_FORMAT]: format, ...(!facts.amount(MAX_SIZE) && { [MAX_SIZE]: size }) },
  };
}

/** Undefined unless the job would read the same records through it, and not know the difference. */
function combiningFormat(facts: JobFacts): string | undefined {
  // Howdah cannot launch a job with such splits on a cluster.
  if (facts.report.cluster) return undefined;
  const code = facts.details.sources.map(({ text }) => text).join("\n");
  if (/map[._]input[._]file/.test(code) || facts.setting("mapred.input.format.class"))
    return undefined;
  const declared = /\binput:\s*["']sequenceFile/.test(code) ? "SequenceFile" : "Text";
  const format = facts.setting(INPUT_FORMAT).split(".").at(-1) || `${declared}InputFormat`;
  return /^(Text|SequenceFile)InputFormat$/.test(format)
    ? `${LIBRARY}.Combine${format}`
    : undefined;
}

export function unsplittableInput(facts: JobFacts): Insight | undefined {
  const maps = facts.tasks.MAP;
  const largest = largestBy(maps, ({ inputBytes }) => inputBytes);
  if (!largest || isCutByLines(facts) || !readsOneFile(facts, largest)) return undefined;
  const { id: taskId, inputBytes: bytes, millis, attempt } = largest;
  const total = sumOf(maps, ({ inputBytes }) => inputBytes);
  // Many large files keep the cores as busy as many splits do.
  const holdsJobUp = bytes >= total / 2 || bytes >= (4 * total) / maps.length;
  if (bytes < Math.max(LARGE_INPUT, 1.5 * splitSize(facts)) || !holdsJobUp) return undefined;
  return {
    kind: "unsplittableInput",
    title: "A large file could not be split",
    evidence: `Task ${shortId(taskId)} read all ${formatBytes(bytes)} of ${attempt.input?.at(0)?.path ?? "one file"} alone, in ${formatDuration(millis)}. That is ${formatPercent(bytes / total)} of the input.`,
    fix: "Text that is in UTF-16, or compressed with anything but bzip2, can only be read from its start. Store it as plain UTF-8, as bzip2, in a SequenceFile or in several files.",
    taskId,
  };
}

function readsOneFile(facts: JobFacts, { attempt }: DoneTask): boolean {
  return attempt.input ? attempt.input.length === 1 : !/Combine/.test(inputFormat(facts));
}

function splitSize(facts: JobFacts): number {
  // A file's own block size may be larger than the configured one, and neither may be known.
  const blockSize = Math.max(facts.amount("dfs.blocksize") ?? 512 * MIB, 256 * MIB);
  return Math.max(facts.amount(MIN_SIZE) ?? 0, facts.amount(MAX_SIZE) ?? blockSize);
}

function isCutByLines(facts: JobFacts): boolean {
  // Hadoop's defaults set the number of lines whatever the format.
  return /NLine/.test(inputFormat(facts)) || (!facts.isOnHadoop && !!facts.amount(LINES_PER_MAP));
}

function inputFormat(facts: JobFacts): string {
  const names = [INPUT_FORMAT, "howdah.input.format.class", "mapred.input.format.class"];
  return names.map((name) => facts.setting(name)).find(Boolean) ?? "";
}
