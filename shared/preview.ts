export const PREVIEW_VIEWS = ["text", "table", "json", "image", "hex"] as const;
export type PreviewView = (typeof PREVIEW_VIEWS)[number];

/** A place in a file. `offset` and `before` count uncompressed bytes, or rows for record files. */
export interface PreviewPosition {
  /** The page starts here. */
  readonly offset?: number;
  /** The page ends here. */
  readonly before?: number | "end";
  /** For files that can be entered midway: count from the first block after this stored byte. */
  readonly origin?: number;
}

export interface PreviewOptions extends PreviewPosition {
  /** By default, the view that suits the file best. */
  readonly as?: PreviewView;
  readonly encoding?: string;
  /** Whether a delimited file's first row names its columns. */
  readonly header?: boolean;
}

export interface PreviewColumn {
  readonly name: string;
  readonly type?: string;
}

export interface PreviewTable {
  readonly columns: readonly PreviewColumn[];
  readonly rows: readonly (readonly (string | null)[])[];
  /** For delimited text only. */
  readonly header?: boolean;
  /** Lines above the header. */
  readonly title?: string;
}

export type PreviewContent =
  | { readonly view: "text" | "json"; readonly text: string }
  | ({ readonly view: "table" } & PreviewTable)
  | { readonly view: "hex"; readonly hex: string }
  | { readonly view: "image" };

/** Where a page lies. */
export interface PreviewExtent {
  readonly unit: "byte" | "row";
  readonly origin: number;
  readonly start: number;
  readonly end: number;
  /** Unknown until the end of a compressed file has been read. */
  readonly total?: number;
  readonly atEnd: boolean;
  /** Which part of a position can jump anywhere at once. */
  readonly seeks?: "offset" | "origin";
}

export interface Preview {
  /** Such as "CSV", then "gzip". */
  readonly format: readonly string[];
  readonly views: readonly PreviewView[];
  readonly content: PreviewContent;
  readonly extent: PreviewExtent;
  readonly encoding?: string;
  /** Set when some bytes did not decode. */
  readonly likelyEncoding?: string;
  /** Why the page holds less than was asked for. */
  readonly problem?: string;
}
