import { HowdahError, isErrorKind } from "../../shared/errors.ts";
import { printable } from "../../shared/printable.ts";
import { counterTable } from "../../shared/report/counter-table.ts";
import { formatJobStatus } from "../../shared/report/format.ts";
import { isFinal } from "../../shared/report/job-report.ts";
import { counterTotals } from "../../shared/report/totals.ts";
import { findServer } from "../client/connection.ts";
import { connect, type Howdah, type JobHandle } from "../client/index.ts";
import { formatHistory } from "./job/format-history.ts";
import { formatJobList } from "./job/format-list.ts";
import { printLogs } from "./job/logs.ts";

/** Hadoop's job command exits with -1 when it fails. */
const FAILED = 255;

interface Action {
  readonly usage: string;
  readonly takes: readonly [fewest: number, most: number];
  run(howdah: Howdah, args: string[]): Promise<number | void>;
}

const ACTIONS: Readonly<Record<string, Action>> = {
  "-list": {
    usage: "[all]",
    takes: [0, 1],
    async run(howdah, [scope]) {
      if (scope !== undefined && scope !== "all") throw usageError("-list");
      const jobs = await howdah.jobs(scope ? undefined : ["NEW", "RUNNING"]);
      console.log(formatJobList(jobs, (id) => howdah.job(id).url));
    },
  },
  "-status": {
    usage: "JOB_ID",
    takes: [1, 1],
    async run(howdah, [id]) {
      const report = await howdah.job(id).report();
      console.log(formatJobStatus(report, report.url));
    },
  },
  "-counter": {
    usage: "JOB_ID GROUP NAME",
    takes: [3, 3],
    run: (howdah, [id, group, name]) => printCounter(howdah.job(id), group, name),
  },
  "-kill": { usage: "JOB_ID", takes: [1, 1], run: (howdah, [id]) => kill(howdah.job(id)) },
  "-history": {
    usage: "[all] JOB_ID",
    takes: [1, 2],
    async run(howdah, args) {
      if (args.length === 2 && args[0] !== "all") throw usageError("-history");
      console.log(formatHistory(await howdah.job(args.at(-1)!).report(), args.length === 2));
    },
  },
  "-logs": {
    usage: "JOB_ID [ATTEMPT_ID]",
    takes: [1, 2],
    run: (howdah, [id, attemptId]) => printLogs(howdah.job(id), attemptId),
  },
  "-import": {
    usage: "FILE...",
    takes: [1, Infinity],
    run: async (_howdah, files) =>
      (await import("./job/import.ts")).importJobs(findServer(), files),
  },
};

export async function main([name = "--help", ...args]: string[]): Promise<number> {
  if (["--help", "-help", "-h"].includes(name)) {
    console.log(usage(...Object.keys(ACTIONS)));
    return 0;
  }
  if (!Object.hasOwn(ACTIONS, name)) throw usageError(...Object.keys(ACTIONS));
  const action = ACTIONS[name];
  if (args.length < action.takes[0] || args.length > action.takes[1]) throw usageError(name);
  try {
    return (await action.run(await connect(), args)) ?? 0;
  } catch (error) {
    if (!isErrorKind(error, "notFound")) throw error;
    console.error(`Could not find job ${printable(args.find((arg) => arg !== "all") ?? "")}`);
    return FAILED;
  }
}

function usage(...names: string[]): string {
  return `Usage: ${names.map((name) => `howdah job ${name} ${ACTIONS[name].usage}`).join("\n       ")}`;
}

function usageError(...names: string[]): HowdahError {
  return new HowdahError("illegalArgument", usage(...names));
}

/** A counter that the job never touched is 0, as in Hadoop. */
async function printCounter(job: JobHandle, group: string, name: string): Promise<void> {
  const report = await job.report();
  const isCalled =
    (wanted: string) =>
    (named: { name: string; displayName: string }): boolean =>
      named.name === wanted || named.displayName.trim() === wanted;
  const groups = counterTable(counterTotals(report), report.displayNames);
  const counter = groups.find(isCalled(group))?.counters.find(isCalled(name));
  if (!counter)
    console.error(`The job has no such counter. \`howdah job -status ${job.id}\` lists them.`);
  console.log(String(counter?.total ?? 0));
}

async function kill(job: JobHandle): Promise<number> {
  let { state } = await job.report();
  if (!isFinal(state)) {
    await job.kill();
    ({ state } = await job.report());
    if (state === "KILLED") {
      console.log(`Killed job ${job.id}`);
      return 0;
    }
  }
  if (state === "KILLED") console.log(`The job ${job.id} has already been killed.`);
  else if (state === "FAILED")
    console.log(`Could not mark the job ${job.id} as killed, as it has already failed.`);
  else console.log(`Could not kill the job ${job.id}, as it has already succeeded.`);
  return FAILED;
}
