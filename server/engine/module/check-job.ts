import { closest, distance } from "fastest-levenshtein";
import { HowdahError } from "../../../shared/errors.ts";
import type { UntypedJob } from "../../../shared/job-api/types.ts";
import { show } from "../records/fields.ts";

type Unchecked = Readonly<Record<string, unknown>>;
/** Gives what the field should have been, if it is wrong. */
type Rule = (value: unknown, job: Unchecked) => string | undefined;

const KEY_FIELDS = ["text", "int", "long", "double", "null"];
const VALUE_FIELDS = [...KEY_FIELDS, "json"];
const NUMBER_FIELDS: readonly unknown[] = ["int", "long", "double"];

const listed = (choices: readonly string[]): string =>
  choices.map((each) => `"${each}"`).join(", ");
const partCount = (job: Unchecked): number => (Array.isArray(job.key) ? job.key.length : 1);
const isWhole = (value: unknown, min: number, max: number): boolean =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max;

const oneOf =
  (...choices: string[]): Rule =>
  (value) =>
    choices.includes(value as string) ? undefined : `one of ${listed(choices)}`;

const typeOf =
  (fields: readonly string[]): Rule =>
  (value) => {
    const parts = Array.isArray(value) ? value : [value];
    const isType = parts.length > 0 && parts.every((part) => fields.includes(part as string));
    return isType ? undefined : `one of ${listed(fields)}, or an array of them`;
  };

const hook: Rule = (value) => (typeof value === "function" ? undefined : "a function");

const recordFunction: Rule = (value) =>
  Object.prototype.toString.call(value) === "[object Function]"
    ? undefined
    : "a plain function, not an async one or a generator (a setup hook may await)";

const reducer: Rule = (value, job) =>
  recordFunction(value, job) ??
  ("fold" in (value as object) && !NUMBER_FIELDS.includes(job.value)
    ? `a function of your own: sum, min and max need an "int", "long" or "double" value`
    : undefined);

const RULES: Readonly<Record<keyof UntypedJob, Rule>> = {
  key: typeOf(KEY_FIELDS),
  value: typeOf(VALUE_FIELDS),
  map: recordFunction,
  name: (value) => (typeof value === "string" ? undefined : "text"),
  input: oneOf("text", "keyValue", "sequenceFile"),
  output: oneOf("text", "sequenceFile"),
  outputKey: typeOf(VALUE_FIELDS),
  outputValue: typeOf(VALUE_FIELDS),
  order(value, job) {
    const orders = Array.isArray(value) && value.length === partCount(job) ? value : [value];
    const isOrder = orders.every((order) => order === "asc" || order === "desc");
    return isOrder ? undefined : `"asc" or "desc", or one of them for each part of the key`;
  },
  groupBy: (value, job) =>
    isWhole(value, 1, partCount(job))
      ? undefined
      : `a number of key parts, from 1 to ${partCount(job)}`,
  reducers: (value) => (isWhole(value, 0, Infinity) ? undefined : "a whole number of 0 or more"),
  conf(value) {
    const isScalar = (each: unknown): boolean =>
      ["string", "number", "boolean"].includes(typeof each);
    const isConf = typeof value === "object" && !!value && Object.values(value).every(isScalar);
    return isConf ? undefined : "an object of property names and their values";
  },
  combine: reducer,
  partition: recordFunction,
  reduce: reducer,
  setupMap: hook,
  cleanupMap: hook,
  setupReduce: hook,
  cleanupReduce: hook,
};

const REQUIRED = ["key", "value", "map"];

/** Job files are not type-checked on their way in, so what the types promise is checked here. */
export function checkJob(exported: unknown): UntypedJob {
  const job = Object(exported) as Unchecked;
  if (!REQUIRED.some((field) => field in job)) {
    throw refusal("The file exports no job. End it with: export default defineJob({ … }).");
  }
  const known = Object.keys(RULES);
  const unknown = Object.keys(job).find((field) => !known.includes(field));
  if (unknown !== undefined) {
    const nearest = closest(unknown, known);
    const advice =
      distance(unknown, nearest) <= 3
        ? `Did you mean "${nearest}"?`
        : "Keep your own state and helpers outside defineJob.";
    throw refusal(`A job has no field "${unknown}". ${advice}`);
  }
  for (const [field, rule] of Object.entries(RULES)) {
    if (job[field] === undefined && !REQUIRED.includes(field)) continue;
    const expected = rule(job[field], job);
    if (expected)
      throw refusal(`The job's ${field} is ${show(job[field])}. It must be ${expected}.`);
  }
  return job as unknown as UntypedJob;
}

function refusal(message: string): HowdahError {
  const error = new HowdahError("invalidJob", message);
  error.stack = undefined;
  return error;
}
