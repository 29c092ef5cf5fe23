import type { Diagnostic } from "./job-events.ts";

// What replays of a job show. Keys and values are printed as text, and long ones are cut.

/** No more run in a replay, unless it is still looking for a row. */
export const MAX_REPLAYED_REDUCERS = 32;

export type Pair = readonly [key: string, value: string];

/** The first items of a list that may be much longer. */
export interface Excerpt<Item> {
  readonly items: readonly Item[];
  readonly total: number;
}

/** A record to start at, and the start of the split that held it. */
export interface SampleStart {
  readonly file: string;
  readonly offset: number;
  readonly splitStart: number;
}

export interface TracedRecord {
  readonly file: string;
  readonly offset: number;
  readonly text: string;
  /** Empty for a streaming job: a pipe does not tell which line a script was answering. */
  readonly writes: Excerpt<Pair>;
}

export interface TracedGroup {
  readonly partition: number;
  /** The group's first key. */
  readonly key: string;
  readonly values: Excerpt<string>;
}

export interface TracedMap {
  /** As in the job's task ids. */
  readonly index: number;
  readonly records: Excerpt<TracedRecord>;
  /** All that it wrote, from its hooks too. */
  readonly writes: Excerpt<Pair>;
  /** What it handed to reducers: the combiner's output, where there is one. */
  readonly handedOn: Excerpt<TracedGroup>;
}

export interface TracedLine {
  /** The output file's name, less any codec's extension. */
  readonly file: string;
  readonly text: string;
  /** The key of the group that reduce was working on, where that is known. */
  readonly group?: string;
}

/** The stages of a replay, as far as it came. */
export interface Trace {
  readonly reducers: number;
  readonly hasCombiner: boolean;
  readonly maps: readonly TracedMap[];
  /** What reduce was given. */
  readonly groups: Excerpt<TracedGroup>;
  /** How many groups each partition had. Past 32 reducers, only some partitions are run. */
  readonly partitions: readonly { readonly partition: number; readonly groups: number }[];
  readonly lines: Excerpt<TracedLine>;
  /** What the job printed, on both streams. */
  readonly log: string;
  readonly failure?: Diagnostic;
}

/** The answer of `POST /api/jobs/try`. */
export interface Trial extends Trace {
  readonly millis: number;
}

/** The answer of `POST /api/jobs/:id/follow`: a trace of only one key. */
export interface KeyTrail extends Trace {
  /** Absent if the replay did not come upon the row. */
  readonly key?: string;
  /** The replay covers this much of the input, so below the total its values are partial. */
  readonly bytesReplayed: number;
  readonly bytesTotal: number;
  readonly inputHasChanged: boolean;
}

export type Variation = "combineOnce" | "combineTwice" | "otherSplits" | "otherOrder";

export interface Difference {
  /** The first field of the lines that differ. */
  readonly key: string;
  /** From the plain run: one map for each file, and no combiner. */
  readonly expected: readonly string[];
  readonly actual: readonly string[];
}

export interface VariationResult {
  readonly variation: Variation;
  readonly differences: Excerpt<Difference>;
  readonly failure?: Diagnostic;
}

/** The answer of `POST /api/jobs/check`. */
export interface ClusterCheck {
  /** The size of the sample. */
  readonly records: number;
  /** Of the plain run; then nothing could be compared. */
  readonly failure?: Diagnostic;
  /** Those that apply: a job with no combiner has none for it. */
  readonly results: readonly VariationResult[];
}

/** The answer of `POST /api/jobs/preflight`, which runs none of the job's code. */
export interface Preflight {
  /** By the request's settings; the job's own `conf` may still change it. */
  readonly input?: { readonly files: number; readonly bytes: number; readonly splits: number };
  /** Every reason why the job would be refused, and the part of the request to blame. */
  readonly refusals: readonly {
    readonly about: "program" | "files" | "conf" | "inputs" | "output";
    readonly message: string;
  }[];
  /** Settings that have no effect, or look mistyped. */
  readonly notes: readonly { readonly name: string; readonly note: string }[];
  /** Set if the output exists, whether or not the request asks to replace it. */
  readonly existingOutput?: { readonly freshPath: string; readonly canReplace: boolean };
}
