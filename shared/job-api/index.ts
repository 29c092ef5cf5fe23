import type { InputKind, Job, KeyType, ValueType } from "./types.ts";

export { readRow, type Column, type Row } from "./read-row.ts";
export { splitRow } from "./split-row.ts";
export { max, min, sum } from "./stock-reducers.ts";
export type * from "./types.ts";

/** Describes a MapReduce job. A job file exports the result as its default. */
export function defineJob<
  const Key extends KeyType,
  const Value extends ValueType,
  Input extends InputKind = "text",
>(job: Job<Key, Value, Input>): Job<Key, Value, Input> {
  return job;
}
