export type Sides<Value> = Readonly<Record<"a" | "b", Value>>;

/** An output row that the other run has not, or has fewer times. */
export interface UnmatchedRow {
  readonly text: string;
  /** Whether the row goes on past `text`. It was compared whole. */
  readonly isCut: boolean;
  readonly file: string;
  readonly times: number;
}

/** The unmatched rows that start with one key. */
export interface KeyDifference {
  readonly key: string;
  /** The first few on each side. */
  readonly rows: Sides<readonly UnmatchedRow[]>;
  /** How many more there are. */
  readonly moreRows: Sides<number>;
  /** The rows differ only in the last digits of fractions. */
  readonly isRounding: boolean;
}

export interface OutputExtent {
  readonly rows: number;
  /** False if the output goes on past `rows`, which are then all that was compared. */
  readonly isWhole: boolean;
  /** Files that the job wrote and that have since been changed, moved or deleted. */
  readonly missingFiles: number;
}

/** The answer of `GET /api/jobs/:id/output/compare/:other`. Order, files and codecs do not count. */
export interface OutputComparison {
  readonly read: Sides<OutputExtent>;
  /** If set, what follows covers only the rows that sort before this text. */
  readonly stoppedAt?: string;
  readonly unmatchedRows: Sides<number>;
  readonly differingKeys: number;
  /** How many of those differ only by rounding. */
  readonly roundingKeys: number;
  /** The first few hundred in text order, with those that differ only by rounding last. */
  readonly differences: readonly KeyDifference[];
}
