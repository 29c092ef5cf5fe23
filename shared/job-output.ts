export interface OutputFile {
  readonly name: string;
  readonly length: number;
}

export interface OutputPreview {
  /** The files that the job wrote and that are still as it left them. */
  readonly files: readonly OutputFile[];
  /** How many more it wrote that have since been changed, moved or deleted. */
  readonly missing: number;
  /** The first lines, file after file. */
  readonly lines: readonly string[];
  readonly hasMore: boolean;
}

export interface LabelledValue {
  readonly label: string;
  readonly value: number;
  /** The number as it was written, which may have more digits than `value` holds. */
  readonly text: string;
}

/** The output lines whose last field is the largest number. */
export interface LargestValues {
  readonly values: readonly LabelledValue[];
  readonly linesRead: number;
  /** How many of those end in a number. */
  readonly numericLines: number;
  /** False if the output goes on past `linesRead`. */
  readonly isWhole: boolean;
}
