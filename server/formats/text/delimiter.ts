import type { ByteSource } from "../../../shared/bytes.ts";
import { asBuffer } from "../chunks.ts";

const LF = 0x0a;
const CR = 0x0d;

/** What ends a record. Each method takes bytes or text that begin at the start of a record. */
export interface Delimiter {
  /** A record belongs to the split that holds the byte this far before it. */
  readonly reach: number;
  /** Its start can also be its end, as in "\n\n", so that a match depends on what came before. */
  readonly overlaps: boolean;
  /** The position after each delimiter. */
  ends(bytes: Buffer): number[];
  /** The position after the last delimiter that further bytes cannot lengthen, or 0. */
  lastEnd(bytes: Buffer): number;
  split(text: string): string[];
}

/** LF, CRLF or a lone CR. */
export const LINE_ENDS: Delimiter = {
  reach: 1,
  overlaps: false,
  ends(bytes) {
    const ends: number[] = [];
    let lf = bytes.indexOf(LF);
    let cr = bytes.indexOf(CR);
    while (lf >= 0 || cr >= 0) {
      const end = 1 + (cr >= 0 && (lf < 0 || cr + 1 < lf) ? cr : lf);
      ends.push(end);
      if (lf >= 0 && lf < end) lf = bytes.indexOf(LF, end);
      if (cr >= 0 && cr < end) cr = bytes.indexOf(CR, end);
    }
    return ends;
  },
  lastEnd(bytes) {
    const afterLf = bytes.lastIndexOf(LF) + 1;
    return afterLf + bytes.subarray(afterLf, -1).lastIndexOf(CR) + 1;
  },
  split: (text) => withoutEmptyEnd(text.split(text.includes("\r") ? /\r\n?|\n/ : "\n")),
};

function withoutEmptyEnd(records: string[]): string[] {
  if (records.at(-1) === "") records.pop();
  return records;
}

export function delimiterFor(custom: string | undefined): Delimiter {
  if (!custom) return LINE_ENDS;
  const pattern = Buffer.from(custom);
  const ends = (bytes: Buffer): number[] => {
    const found: number[] = [];
    for (let at = bytes.indexOf(pattern); at >= 0; at = bytes.indexOf(pattern, at)) {
      at += pattern.length;
      found.push(at);
    }
    return found;
  };
  return {
    reach: pattern.length,
    overlaps: pattern.some(
      (_, shift) => shift > 0 && pattern.subarray(shift).equals(pattern.subarray(0, -shift)),
    ),
    ends,
    lastEnd: (bytes) => ends(bytes).at(-1) ?? 0,
    split: (text) => withoutEmptyEnd(text.split(custom)),
  };
}

/**
 * Moves `start` past a delimiter that it cuts in two. With "\n\n" among three newlines, a split
 * would otherwise pair them differently from the split before it, and repeat a record.
 */
export async function pastCutDelimiter(
  source: ByteSource,
  start: number,
  delimiter: Delimiter,
  custom: string,
): Promise<number> {
  const pattern = Buffer.from(custom);
  for (let span = 4096; ; span *= 2) {
    const from = Math.max(0, start - span);
    const bytes = asBuffer(await source.read(from, start - from + pattern.length - 1));
    // Matching is certain from any byte that no delimiter can hold.
    const certain = bytes
      .subarray(0, start - from)
      .findLastIndex((byte) => !pattern.includes(byte));
    if (certain < 0 && from > 0) continue;
    const end = from + certain + 1 + delimiter.lastEnd(bytes.subarray(certain + 1));
    return Math.max(start, end);
  }
}
