import { counterValue, OUTPUT_FORMAT_GROUP, TASK_GROUP } from "../counters.ts";
import { shortId } from "../job-ids.ts";
import { formatCount, formatNumber, formatPercent } from "../quantities.ts";
import { flowStages } from "../report/flow.ts";
import type { Insight } from "./insight.ts";
import { MIB, type DoneTask, type JobFacts } from "./job-facts.ts";
import { memoryMb, memorySettings } from "./memory.ts";
import { largestBy, roundUp } from "./statistics.ts";

// What happens to records between map and reduce.

/** Fewer records than this are shuffled in no time, however it is done. */
const MANY_RECORDS = 100_000;
const MANY_SPILLS = 4;
const SORT_MB = "mapreduce.task.io.sort.mb";
const LARGEST_SORT_MB = 1024;
/** Hadoop's buffer takes this much more for each record, and spills when it is this full. */
const HADOOP_BUFFER = { recordBytes: 16, spillsAt: 0.8 };

export function counterMismatch(facts: JobFacts): Insight | undefined {
  const reduced = counterValue(facts.totals.total, TASK_GROUP, "REDUCE_INPUT_RECORDS");
  const mapped = counterValue(facts.totals.total, TASK_GROUP, "MAP_OUTPUT_RECORDS");
  if (reduced === undefined || mapped === undefined || facts.report.reduces === 0) return undefined;
  const combinedAway = facts.count("COMBINE_INPUT_RECORDS") - facts.count("COMBINE_OUTPUT_RECORDS");
  const due = mapped - combinedAway;
  if (reduced === due) return undefined;

  const combined = combinedAway === 0 ? "" : `, which combining made ${formatNumber(due)}`;
  return {
    kind: "counterMismatch",
    title: `Reducers read ${formatNumber(Math.abs(due - reduced))} ${reduced < due ? "fewer" : "more"} records than they were sent`,
    evidence: `Maps wrote ${formatCount(mapped, "record")}${combined}, but reducers read ${formatNumber(reduced)}.`,
    fix:
      reduced < due
        ? "A reducer or combiner stopped before the end of its input, as a script does that exits early. Unless that is meant, the output is incomplete: read the input to its end."
        : "Records were counted or delivered twice. Check whether the job’s code changes the framework’s counters, and check the output before you rely on it.",
  };
}

export function missingCombiner(facts: JobFacts): Insight | undefined {
  const records = facts.count("REDUCE_INPUT_RECORDS");
  const keys = facts.count("REDUCE_INPUT_GROUPS");
  if (facts.count("COMBINE_INPUT_RECORDS") > 0 || records < MANY_RECORDS) return undefined;
  // A join or a sort writes out as much as it reads, and so has nothing to combine.
  const isSummary =
    facts.count("REDUCE_OUTPUT_RECORDS") <= keys &&
    facts.count("BYTES_WRITTEN", OUTPUT_FORMAT_GROUP) <= facts.count("MAP_OUTPUT_BYTES") / 4;
  const mostLeft = keys * facts.report.maps;
  if (!isSummary || mostLeft === 0 || mostLeft > records / 4) return undefined;
  return {
    kind: "missingCombiner",
    title: "A combiner could shrink the shuffle",
    evidence: `${formatCount(records, "record")} were shuffled for only ${formatCount(keys, "key")}. One record for each key from each map would be ${formatNumber(mostLeft)} at most.`,
    fix: "If reduce adds up, counts or takes an extreme, do the same in a combiner. For a mean, combine sums and counts, and divide only in reduce.",
  };
}

export function uselessCombiner({ totals, report }: JobFacts): Insight | undefined {
  const stages = flowStages(totals, report.reduces);
  const [mapped, combined] = ["Map", "Combine"].map(
    (name) => stages.find((stage) => stage.name === name)?.records,
  );
  if (!mapped || !combined || mapped < MANY_RECORDS || combined < 0.9 * mapped) return undefined;
  return {
    kind: "uselessCombiner",
    title: "The combiner saves next to nothing",
    evidence: `It was given ${formatCount(mapped, "record")} and handed on ${formatNumber(combined)} (${formatPercent(combined / mapped)}).`,
    fix: "Keys seldom repeat within a map, or the combiner writes every value back. Remove it, and save the pass over the records.",
  };
}

export function repeatedSpills(facts: JobFacts): Insight | undefined {
  const sortMb = facts.amount(SORT_MB) ?? 100;
  const neededMb = (map: DoneTask): number => {
    if (map.attempt.spills) return map.attempt.spills * sortMb;
    const overhead = HADOOP_BUFFER.recordBytes * map.count("MAP_OUTPUT_RECORDS");
    return (map.count("MAP_OUTPUT_BYTES") + overhead) / HADOOP_BUFFER.spillsAt / MIB;
  };
  const spillers = facts.tasks.MAP.filter(spillsRepeatedly);
  const worst = largestBy(spillers, neededMb);
  if (!worst) return undefined;

  const [spilled, written] = [worst.count("SPILLED_RECORDS"), worst.count("MAP_OUTPUT_RECORDS")];
  const proposed = Math.min(roundUp(1.1 * neededMb(worst), 50), LARGEST_SORT_MB);
  // The buffer must leave room for the map itself.
  const memory = roundUp(2 * proposed + 256, 256);
  const canGrow = proposed > sortMb;
  return {
    kind: "repeatedSpills",
    title: `${formatCount(spillers.length, "map")} spilled to disk again and again`,
    evidence: worst.attempt.spills
      ? `Task ${shortId(worst.id)} overran its sort buffer of ${sortMb} MiB, and wrote ${formatCount(worst.attempt.spills, "sorted run")} that had to be merged.`
      : `Task ${shortId(worst.id)} wrote ${formatCount(written, "record")} but spilled ${formatNumber(spilled)}: they did not fit its sort buffer, and were written again to be merged.`,
    fix: canGrow
      ? "Give maps a larger sort buffer, or have them write less."
      : "Have each map write less: use smaller splits, a combiner or shorter values.",
    taskId: worst.id,
    settings: canGrow
      ? {
          [SORT_MB]: proposed,
          ...(memory > memoryMb(facts, "MAP") && memorySettings(facts, "MAP", memory)),
        }
      : undefined,
  };
}

/** Hadoop does not count spills, but merging them spills their records a second time. */
function spillsRepeatedly(map: DoneTask): boolean {
  const written = map.count("MAP_OUTPUT_RECORDS");
  if (map.attempt.spills !== undefined) return map.attempt.spills >= MANY_SPILLS;
  const once = written + map.count("COMBINE_OUTPUT_RECORDS");
  return written >= MANY_RECORDS && map.count("SPILLED_RECORDS") >= 1.5 * once;
}
