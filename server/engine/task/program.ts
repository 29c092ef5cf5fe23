import type { Fold } from "../../../shared/job-api/stock-reducers.ts";
import type { Fields } from "../records/fields.ts";
import type { KeyShape } from "../records/key-codec.ts";
import type { Partitioner } from "../shuffle/collector.ts";
import type { CombineFunction, Write } from "../shuffle/combiner.ts";
import type { Groups } from "../shuffle/groups.ts";
import type { RecordInput } from "./map-input.ts";
import type { OutputShape } from "./task-output.ts";

export interface RecordShape extends KeyShape {
  readonly value: Fields;
}

/** Where a stage's records go. */
export interface Emitter {
  readonly write: Write;
  readonly writeTo: (name: string, key: unknown, value: unknown) => void;
}

export type Combining =
  /** A stock combiner, applied to each value as it is written. */
  | { readonly kind: "fold"; readonly fold: Fold }
  /** Called for each key of each spill. */
  | { readonly kind: "function"; readonly combine: CombineFunction }
  /** A script, given each partition once the map has ended. */
  | { readonly kind: "stage"; readonly combine: (groups: Groups, write: Write) => Promise<void> };

/** The user's part of one attempt: a job file's functions, or streaming scripts. */
export interface Program {
  /** Of what map writes. */
  readonly shape: RecordShape;
  /** Of what the attempt writes to files. */
  readonly output: OutputShape;
  readonly partitioner?: Partitioner;
  readonly combining?: Combining;
  map(input: RecordInput, emitter: Emitter): Promise<void>;
  reduce(groups: Groups, emitter: Emitter): Promise<void>;
}
