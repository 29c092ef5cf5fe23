import type { InputKind } from "../../../shared/job-api/types.ts";
import type { InputSlice } from "../../../shared/job-events.ts";
import type { ConfEntries } from "../../engine/conf/job-conf.ts";

// What a launch leaves for the tasks on a cluster's nodes, and what they leave in their logs.

export const PLAN_FILE = "plan.json";
export const REPORTER_PREFIX = "howdah-reporter:";
/** Starts a line of standard error that holds a Failure as JSON. */
export const FAILURE_PREFIX = "howdah-failure:";

export interface NodeSplit extends InputSlice {
  /** Of a SequenceFile's keys and values. */
  readonly classes?: readonly [key: string, value: string];
}

export interface NodePlan {
  readonly code: string;
  readonly conf: ConfEntries;
  readonly records: InputKind;
  /** By map task. */
  readonly splits: readonly NodeSplit[];
}
