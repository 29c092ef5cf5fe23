import { shortId, type TaskType } from "../job-ids.ts";
import { formatCount, formatDuration, formatNumber, formatPercent } from "../quantities.ts";
import type { Insight } from "./insight.ts";
import type { DoneTask, JobFacts } from "./job-facts.ts";
import { largestBy, medianOf } from "./statistics.ts";

// Work that is spread unevenly over tasks.

/** How many times its peers' share a task must take to stand out. */
const OUTLIER = 3;
const SKEW_RECORDS = 5000;
/** With fewer keys, such as one for a grand total, a large group is the job's design. */
const SKEW_GROUPS = 10;
const STRAGGLER_DELAY = 10_000;

export function skew(facts: JobFacts): Insight | undefined {
  const reducers = facts.tasks.REDUCE;
  const busiest = largestBy(reducers, ({ inputRecords }) => inputRecords);
  if (!busiest || busiest.inputRecords < SKEW_RECORDS) return undefined;
  const { id: taskId, inputRecords: records, attempt } = busiest;
  const total = Math.max(records, facts.count("REDUCE_INPUT_RECORDS"));
  const peers = reducers.filter((task) => task !== busiest && task.inputRecords > 0);
  const usual = medianOf(peers, ({ inputRecords }) => inputRecords);
  const hotKeys = attempt.hotKeys?.filter((hot) => hot.records >= records / 10) ?? [];
  const hottest = hotKeys.at(0)?.records ?? 0;

  const isUneven = peers.length > 0 && records >= OUTLIER * usual;
  const isDominated = hottest > total / 2 && facts.count("REDUCE_INPUT_GROUPS") >= SKEW_GROUPS;
  if (!isUneven && !isDominated) return undefined;

  const evidence = isUneven
    ? `Reducer ${shortId(taskId)} got ${formatNumber(records)} of ${formatCount(total, "record")} (${formatPercent(records / total)}). A typical one got ${formatNumber(usual)}.`
    : `Of ${formatCount(total, "record")} under ${formatCount(facts.count("REDUCE_INPUT_GROUPS"), "key")}, one key has ${formatPercent(hottest / total)}.`;
  // Without the keys themselves, large groups still show in the records for each key.
  const groupSize = (task: DoneTask): number =>
    task.inputRecords / Math.max(1, task.count("REDUCE_INPUT_GROUPS"));
  if (hotKeys.length === 0 && groupSize(busiest) < 2 * medianOf(peers, groupSize)) {
    return {
      kind: "skew",
      title: "One reducer got far more keys than the others",
      evidence,
      fix: "Its keys are no larger than the rest, so look at how they are partitioned: hash the whole key, or choose ranges from a sample of the data.",
      taskId,
    };
  }
  const subject = hotKeys.length === 1 ? "A hot key overloads" : "Hot keys overload";
  return {
    kind: "skew",
    title: isUneven ? `${subject} one reducer` : "One key has most of the records",
    evidence,
    fix: "All of a key’s values go to one reducer, so more reducers will not help. Drop the key in map if it stands for a missing value. Else shrink it with a combiner, or add a random suffix to it and merge the parts in a second job.",
    taskId,
    hotKeys,
  };
}

export function straggler(facts: JobFacts): Insight | undefined {
  return stragglerAmong(facts, "MAP") ?? stragglerAmong(facts, "REDUCE");
}

function stragglerAmong(facts: JobFacts, type: TaskType): Insight | undefined {
  const tasks = facts.tasks[type];
  if (tasks.length < 3) return undefined;
  const usual = medianOf(tasks, ({ millis }) => millis);
  const usualRecords = medianOf(tasks, ({ inputRecords }) => inputRecords) || 1;
  const usualBytes = medianOf(tasks, ({ inputBytes }) => inputBytes) || 1;
  // A task that had more to do is not slow.
  const allowance = ({ inputRecords, inputBytes }: DoneTask): number =>
    usual * Math.max(1, inputRecords / usualRecords, inputBytes / usualBytes);
  const late = tasks.filter(
    (task) => task.millis >= Math.max(OUTLIER * allowance(task), usual + STRAGGLER_DELAY),
  );
  const slowest = largestBy(late, ({ millis }) => millis);
  if (!slowest) return undefined;

  const noun = type === "MAP" ? "map" : "reducer";
  const speculation = `mapreduce.${type.toLowerCase()}.speculative`;
  const canSpeculate = facts.isOnHadoop && facts.setting(speculation) === "false";
  const place = facts.isOnHadoop && slowest.attempt.node ? ` on ${slowest.attempt.node}` : "";
  return {
    kind: "straggler",
    title: `${late.length > 1 ? formatCount(late.length, noun) : `One ${noun}`} took far longer than the others`,
    evidence: `Task ${shortId(slowest.id)} took ${formatDuration(slowest.millis)}${place}, and a typical ${noun} ${formatDuration(usual)}. The size of its input does not explain that.`,
    fix: canSpeculate
      ? "Speculation is off. With it on, Hadoop starts a second attempt at a slow task on another node."
      : "If the same task is slow in another run, look in its input for records that are costly to handle. If not, its machine was busy.",
    taskId: slowest.id,
    settings: canSpeculate ? { [speculation]: true } : undefined,
  };
}

export function emptyReducers(facts: JobFacts): Insight | undefined {
  const reducers = facts.tasks.REDUCE;
  const busy = reducers.filter(({ inputRecords }) => inputRecords > 0).length;
  const empty = reducers.length - busy;
  if (reducers.length < facts.report.reduces || busy === 0 || empty < Math.max(3, busy))
    return undefined;

  const keys = facts.count("REDUCE_INPUT_GROUPS");
  // Hashing this many keys would leave next to no reducer empty.
  const hasKeysEnough = keys >= 3 * reducers.length;
  return {
    kind: "emptyReducers",
    title: `${formatNumber(empty)} of ${formatCount(reducers.length, "reducer")} got nothing`,
    evidence: `The job’s ${formatCount(keys, "key")} went to ${formatCount(busy, "reducer")}. Each of the others started, and had no work.`,
    fix: hasKeysEnough
      ? "There are keys enough for all, so the partitioner is not spreading them. Check that it gives every number from 0 up to the count of reducers."
      : "Use fewer reducers. One key is never shared between two.",
    settings: hasKeysEnough ? undefined : { "mapreduce.job.reduces": busy },
  };
}
