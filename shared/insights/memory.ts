import { JOB_GROUP } from "../counters.ts";
import { shortId, type TaskType } from "../job-ids.ts";
import { formatCount, formatDuration, formatPercent } from "../quantities.ts";
import type { Insight } from "./insight.ts";
import type { JobFacts } from "./job-facts.ts";
import { roundUp, sumOf } from "./statistics.ts";

const GC_SHARE = 0.25;
const GC_MILLIS = 3000;
/** The part of a container that Hadoop gives to the heap unless it is told otherwise. */
const HEAP_RATIO = 0.8;
const UNIT_MB: Readonly<Record<string, number>> = { M: 1, G: 2 ** 10, T: 2 ** 20 };

/** YARN's words, older and newer: "beyond virtual memory", "beyond the 'VIRTUAL' memory". */
const YARN_KILL = /beyond (?:the ')?(virtual|physical)'? memory limit/i;
const YARN_USAGE = /([\d.]+ ?[MGT])B of ([\d.]+ ?[MGT])B (virtual|physical) memory used/g;
const ENGINE_KILL = /^The task (?:used (\d+) MiB)?.* its limit of (\d+) MiB/;
const JAVA_HEAP = /Java heap space|GC overhead limit exceeded/;

/** Whose memory it is: a task's, or the application master's. */
type Holder = TaskType | "MASTER";

interface Kill {
  readonly holder: Holder;
  readonly message: string;
  readonly taskId?: string;
}

export function memoryKill(facts: JobFacts): Insight | undefined {
  const kills = killsOf(facts);
  const kill = kills.at(-1);
  if (!kill) return undefined;
  const { holder, message, taskId } = kill;
  const who = taskId ? `Task ${shortId(taskId)}` : "A container";
  const times = kills.length > 1 ? ` In all, ${formatCount(kills.length, "attempt")} ran out.` : "";
  const usage = yarnUsage(message);
  const [, engineUse = 0, engineLimit] = ENGINE_KILL.exec(message) ?? [];
  const limit = usage.physical?.limitMb ?? Number(engineLimit ?? memoryMb(facts, holder));

  if (YARN_KILL.exec(message)?.[1].toLowerCase() === "virtual" && usage.virtual) {
    const needed = (1.1 * limit * usage.virtual.usedMb) / usage.virtual.limitMb;
    const real = usage.physical ? `, but only ${usage.physical.text} of physical memory` : "";
    return {
      kind: "memoryKill",
      title: "YARN killed a container for its virtual memory",
      evidence: `${who} had ${usage.virtual.text} of virtual memory${real}.${times} Virtual memory is address space, which Java and Node reserve freely and mostly never use. YARN allows yarn.nodemanager.vmem-pmem-ratio (2.1 by default) times the container’s size.`,
      fix: "Set yarn.nodemanager.vmem-check-enabled to false in yarn-site.xml on each node, and restart the NodeManagers. A job cannot set that, but it can ask for a larger container.",
      taskId,
      settings: { [memoryProperty(holder)]: roundUp(needed, 512) },
    };
  }
  const isHeap = JAVA_HEAP.test(message);
  const used = usage.physical?.usedMb ?? Number(engineUse);
  const proposed = roundUp(Math.max(2 * limit, 1.25 * used), 256);
  return {
    kind: "memoryKill",
    title: `${taskId ? `A ${holder.toLowerCase()} task` : "A container"} ran out of memory`,
    evidence: `${who} ${isHeap ? "filled its Java heap" : `was stopped at its limit of ${limit} MiB`}.${times}`,
    fix: "Look for what grows with the input, such as a list of all of a key’s values or a table of every key seen. If it must be held, allow more memory.",
    taskId,
    settings: isHeap
      ? memorySettings(facts, holder, proposed)
      : { [memoryProperty(holder)]: proposed },
  };
}

function killsOf({ report }: JobFacts): Kill[] {
  const isKill = ({ message }: Kill): boolean =>
    [YARN_KILL, ENGINE_KILL, JAVA_HEAP].some((pattern) => pattern.test(message));
  const ofTasks = report.tasks.flatMap(({ id: taskId, type: holder, attempts }) =>
    attempts.flatMap(({ diagnostic }) =>
      diagnostic ? [{ holder, taskId, message: diagnostic.message }].filter(isKill) : [],
    ),
  );
  const message = report.diagnostic?.message ?? "";
  if (ofTasks.length > 0 || !message.includes("AM Container")) return ofTasks;
  return [{ holder: "MASTER", message } as const].filter(isKill);
}

interface Usage {
  readonly usedMb: number;
  readonly limitMb: number;
  readonly text: string;
}

function yarnUsage(message: string): Partial<Record<"virtual" | "physical", Usage>> {
  const mbOf = (size: string): number => parseFloat(size) * UNIT_MB[size.at(-1)!];
  return Object.fromEntries(
    [...message.matchAll(YARN_USAGE)].map(([, used, limit, kind]) => [
      kind,
      { usedMb: mbOf(used), limitMb: mbOf(limit), text: `${used}B (limit ${limit}B)` },
    ]),
  );
}

export function garbageCollection(facts: JobFacts): Insight | undefined {
  const ofTasks = (["MAP", "REDUCE"] as const).map((type) => ({
    type,
    gc: sumOf(facts.tasks[type], (task) => task.count("GC_TIME_MILLIS")),
    millis: sumOf(facts.tasks[type], ({ attempt }) => attempt.updateTime - attempt.startTime),
  }));
  // Console output has only the whole job's figures.
  const ofJob = {
    type: undefined,
    gc: facts.count("GC_TIME_MILLIS"),
    millis: facts.count("MILLIS_MAPS", JOB_GROUP) + facts.count("MILLIS_REDUCES", JOB_GROUP),
  };
  const found = (facts.report.tasks.length > 0 ? ofTasks : [ofJob]).find(
    ({ gc, millis }) => millis > 0 && gc >= Math.max(GC_MILLIS, GC_SHARE * millis),
  );
  if (!found) return undefined;
  const { type, gc, millis } = found;
  const who = type ? { MAP: "Maps", REDUCE: "Reducers" }[type] : "Tasks";
  return {
    kind: "garbageCollection",
    title: `${who} spent ${formatPercent(gc / millis)} of their time collecting garbage`,
    evidence: `That is ${formatDuration(gc)} of ${formatDuration(millis)}.`,
    fix: "Keep fewer objects alive from one record to the next, or allow more memory, so that the heap is swept less often.",
    settings: type && memorySettings(facts, type, 2 * memoryMb(facts, type)),
  };
}

function memoryProperty(holder: Holder): string {
  if (holder === "MASTER") return "yarn.app.mapreduce.am.resource.mb";
  return `mapreduce.${holder.toLowerCase()}.memory.mb`;
}

export function memoryMb(facts: JobFacts, holder: Holder): number {
  return facts.amount(memoryProperty(holder)) ?? (holder === "MASTER" ? 1536 : 1024);
}

/** A heap whose size is given in Java's options does not grow with its container. */
export function memorySettings(facts: JobFacts, holder: Holder, mb: number): Insight["settings"] {
  const name =
    holder === "MASTER"
      ? "yarn.app.mapreduce.am.command-opts"
      : `mapreduce.${holder.toLowerCase()}.java.opts`;
  const options = facts.setting(name) || facts.setting("mapred.child.java.opts");
  const grown = options.replace(/-Xmx\w+/g, `-Xmx${Math.floor(HEAP_RATIO * mb)}m`);
  return {
    [memoryProperty(holder)]: mb,
    ...(facts.isOnHadoop && grown !== options && { [name]: grown }),
  };
}
