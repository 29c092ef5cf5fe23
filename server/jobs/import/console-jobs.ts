import { stripVTControlCharacters } from "node:util";
import { crc32 } from "node:zlib";
import { type Counters, counterValue, JOB_GROUP, TASK_GROUP } from "../../../shared/counters.ts";
import type { ExactCounter, FinalState } from "../../../shared/job-events.ts";
import { paced } from "../paced.ts";
import { catalogueGroup, readCounters } from "./console-counters.ts";
import { type ImportedJob, JOB_ID, refusal } from "./imported-job.ts";

/** "2024-05-17 11:14:02,123", or "24/05/17 11:14:02" before Hadoop 3. */
const LOG_TIME = /^\[?(\d\d(?:\d\d)?)[-/](\d\d)[-/](\d\d)[ T]([\d:]{8})(?:[,.](\d{3}))?/;
/** Up to the logger's name and the ":" or "-" after it, in any of the usual log4j layouts. */
const LOG_PREFIX = /^.{0,60}?\b(?:INFO|WARN|ERROR)\b.{1,160}?(?::| -)(?: |\t|$)/;
const NAMES_JOB = new RegExp(`^(?:Running job:|Job:|Job complete:|Job) (${JOB_ID.source})\\b`);

interface ConsoleJob {
  id?: string;
  name?: string;
  startTime?: number;
  finishTime?: number;
  maps?: number;
  reduces?: number;
  uberized?: boolean;
  state?: string;
  reason?: string;
  counters?: Counters;
  exact?: readonly ExactCounter[];
}

interface LogLine {
  readonly line: string;
  readonly time?: number;
}

/** The jobs in what `hadoop jar`, `mapred streaming` or `mapred job -status` printed. */
export async function jobsFromConsole(
  text: string,
  fileName: string,
  user: string,
): Promise<ImportedJob[]> {
  const entries: LogLine[] = [];
  for await (const [raw] of paced(text.matchAll(/[^\r\n]+/g))) {
    const entry = parseLine(raw);
    if (entry.line !== "") entries.push(entry);
  }
  const lines = entries.map(({ line }) => line);
  const jobs: ConsoleJob[] = [];
  let job: ConsoleJob = {};
  const beginNext = (): void => {
    jobs.push(job);
    job = { name: job.name };
  };
  let next = 0;
  for await (const [index, { line, time }] of paced(entries.entries())) {
    if (index < next) continue;
    const id = NAMES_JOB.exec(line)?.[1];
    const program = /\b(?:hadoop|yarn) jar \S+ ([\w.]+)(?: |$)/.exec(line)?.[1];
    const isPrelude = program !== undefined || line.startsWith("number of splits");
    if (id !== job.id && (id || isPrelude) && (job.id || job.counters)) beginNext();
    job.name = program ?? job.name;
    if (id) {
      job.id = id;
      job.startTime ??= time;
      job.finishTime = time ?? job.finishTime;
    }
    noteFacts(job, line);

    const [, ofOneTask, announced] = /^(Final Counters for \S+ )?Counters: (\d+)$/.exec(line) ?? [];
    if (announced === undefined && !catalogueGroup(line)) continue;
    const block = readCounters(lines, announced ? index + 1 : index, Number(announced ?? Infinity));
    if (block.count < Number(announced ?? 0)) {
      const reason = `it announces ${announced} counters but holds ${block.count}. Copy the output down to its last line.`;
      throw refusal(fileName, reason);
    }
    if (block.count === 0) continue;
    const garbled = lines.slice(index, block.end).find((each) => each.includes("\uFFFD"));
    if (garbled) {
      const reason = `"${garbled.slice(0, 100)}" is not UTF-8. Save the file as that, or paste its text.`;
      throw refusal(fileName, reason);
    }
    next = block.end;
    if (ofOneTask) continue;
    if (job.counters && !job.id) beginNext();
    job.counters = block.counters;
    job.exact = block.exact;
  }
  const ended = [...jobs, job].filter(
    ({ state, counters }) => (state ?? counters) && state !== "RUNNING" && state !== "PREP",
  );
  if (ended.length > 0) return ended.map((each) => eventsOf(each, user));
  throw refusal(
    fileName,
    job.id
      ? `it stops before ${job.id} ended. Copy the output down to the job's last counter.`
      : "it is not a .jhist file, a job's _conf.xml or console output that holds a job's counters.",
  );
}

/** The log names no time zone, so this machine's is taken. */
function parseLine(raw: string): LogLine {
  const line = stripVTControlCharacters(raw).replaceAll("\u00a0", " ").trim();
  // A counter may itself be named "ERROR lines: 500".
  const prefix = /^[^:]*: [^:]{0,200}=\d+$/.test(line) ? undefined : LOG_PREFIX.exec(line)?.[0];
  if (!prefix) return { line };
  const [, year = "", month, day, clock, millis = "000"] = LOG_TIME.exec(prefix) ?? [];
  const time = Date.parse(`${year.padStart(4, "20")}-${month}-${day}T${clock}.${millis}`);
  return { line: line.slice(prefix.length).trim(), time: time || undefined };
}

function noteFacts(job: ConsoleJob, line: string): void {
  const found = (pattern: RegExp): string | undefined => pattern.exec(line)?.[1];
  const maps = found(/^(?:number of splits|Number of maps): ?(\d+)$/);
  const reduces = found(/^Number of reduces: (\d+)$/);
  if (maps) job.maps = Number(maps);
  if (reduces) job.reduces = Number(reduces);
  if (/(?:uber mode|^Uber job) : true$/.test(line)) job.uberized = true;
  if (/^Job \S+ completed successfully$/.test(line)) job.state = "SUCCEEDED";
  job.state = found(/^(?:Job state:|Job \S+ failed with state) (\w+)/) ?? job.state;
  job.reason = found(/^(?:reason for failure:|Job \S+ failed .* due to:) (.+)/) ?? job.reason;
}

/** The local runner counts no launches, but each of its reducers fetches from each map. */
function taskCounts({ counters, ...job }: ConsoleJob): { maps: number; reduces: number } {
  const launched = (kind: string): number => {
    const count = (name: string): number =>
      counterValue(counters, JOB_GROUP, `${name}_${kind}`) ?? 0;
    return Math.max(0, count("TOTAL_LAUNCHED") - count("NUM_FAILED") - count("NUM_KILLED"));
  };
  const shuffled = counterValue(counters, TASK_GROUP, "SHUFFLED_MAPS") ?? 0;
  const maps = job.maps ?? (launched("MAPS") || shuffled);
  return {
    maps,
    reduces: job.reduces ?? (launched("REDUCES") || Math.ceil(shuffled / (maps || 1))),
  };
}

function eventsOf(job: ConsoleJob, user: string): ImportedJob {
  const { counters = {}, startTime = Date.now(), finishTime = startTime, uberized, reason } = job;
  // Hadoop prints counters with no word of failure only after a success.
  const { state: printed = "SUCCEEDED" } = job;
  const state: FinalState = printed === "SUCCEEDED" || printed === "KILLED" ? printed : "FAILED";
  const { maps, reduces } = taskCounts(job);
  return [
    {
      type: "jobSubmitted",
      time: startTime,
      // The same text then gives the same job again, not a second one.
      jobId: job.id ?? `job_console${crc32(JSON.stringify(counters))}_0001`,
      name: job.name ?? "Console output",
      user,
      queue: "default",
      inputs: [],
      importedFrom: "console",
    },
    { type: "jobStarted", time: startTime, maps, reduces, uberized },
    {
      type: "jobFinished",
      time: finishTime,
      state,
      jobCounters: {},
      totals: { total: counters, exact: job.exact },
      diagnostic:
        reason && reason !== "NA" && state !== "SUCCEEDED" ? { message: reason } : undefined,
    },
  ];
}
