import { JOB_CODE, type JobDetails } from "../job-details.ts";
import { isFinal, type JobReport } from "../report/job-report.ts";
import { emptyReducers, skew, straggler } from "./balance.ts";
import type { Insight } from "./insight.ts";
import { JobFacts } from "./job-facts.ts";
import { garbageCollection, memoryKill } from "./memory.ts";
import { counterMismatch, missingCombiner, repeatedSpills, uselessCombiner } from "./shuffle.ts";
import { tinyTasks, unsplittableInput } from "./splits.ts";

type Rule = (facts: JobFacts) => Insight | undefined;

/** The gravest first. */
const RULES: readonly Rule[] = [
  memoryKill,
  ifSucceeded(counterMismatch),
  ifSucceeded(skew),
  unsplittableInput,
  straggler,
  garbageCollection,
  repeatedSpills,
  ifSucceeded(missingCombiner),
  ifSucceeded(uselessCombiner),
  ifSucceeded(tinyTasks),
  ifSucceeded(emptyReducers),
];

/** For a rule that weighs the whole job, and would misread a part of one. */
function ifSucceeded(rule: Rule): Rule {
  return (facts) => (facts.report.state === "SUCCEEDED" ? rule(facts) : undefined);
}

/** None until the job has ended. */
export function findInsights(report: JobReport, details: JobDetails): Insight[] {
  if (!isFinal(report.state)) return [];
  const facts = new JobFacts(report, details);
  return RULES.flatMap((rule) => rule(facts) ?? []);
}

/** Those of an insight's settings that a -D would not change. */
export function settingsInCode({ settings = {} }: Insight, details: JobDetails): string[] {
  return details.configuration
    .filter(({ name, source }) => source === JOB_CODE && Object.hasOwn(settings, name))
    .map(({ name }) => name);
}
