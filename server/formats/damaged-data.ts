import { HowdahError } from "../../shared/errors.ts";

/** Bytes that break their format. Decoders know no file names: `inFile` adds the name. */
export class DamagedData extends HowdahError {
  /** All was well until the bytes ran out. */
  readonly truncated: boolean;

  constructor(message: string, truncated = false) {
    super("io", message);
    this.truncated = truncated;
  }
}

export function cutShort(format: string): DamagedData {
  return new DamagedData(`the ${format} data is cut short`, true);
}

export function corrupt(format: string, detail: string): DamagedData {
  return new DamagedData(`the ${format} data is corrupt (${detail})`);
}

/** The most that is read or decompressed in one piece. */
export const MAX_BLOCK_BYTES: number = 256 * 2 ** 20;

export function tooLarge(format: string): DamagedData {
  return new DamagedData(
    `the ${format} data has a record or block over the limit of ${MAX_BLOCK_BYTES / 2 ** 20} MiB, or is corrupt`,
  );
}

/** Names the file, and the place if known, in a decoder's error. Other errors pass unchanged. */
export function inFile(error: unknown, path: string, offset?: number): unknown {
  if (!(error instanceof DamagedData)) return error;
  const place = offset === undefined ? "" : ` past offset ${offset}`;
  const advice = error.truncated
    ? "Copy or upload the whole file again."
    : "Check that the file is what its name says, or copy it again.";
  return new DamagedData(
    `Cannot read ${path}${place}: ${error.message}. ${advice}`,
    error.truncated,
  );
}
