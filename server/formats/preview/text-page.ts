import type { PreviewExtent, PreviewPosition } from "../../../shared/preview.ts";
import { LINE_ENDS } from "../text/delimiter.ts";
import { UTF_8 } from "../text/encoding.ts";
import { type ByteWindow, readWindow, type StreamFile } from "./byte-window.ts";
import { pageBounds, wantedEnd } from "./slide.ts";

export const PAGE_BYTES = 64 * 1024;
/** How far an offset moves back to reach the start of its line. */
const MARGIN = 4096;
const QUOTE = 0x22;

export interface PageShape {
  readonly encoding: string;
  readonly maxLines: number;
  /** A line end between double quotes belongs to a field. */
  readonly quoted: boolean;
}

export interface TextPage {
  readonly bytes: Buffer;
  readonly extent: PreviewExtent;
  /** False if it starts inside a very long line. */
  readonly startsLine: boolean;
  readonly problem?: string;
}

/** Whole lines wherever lines are shorter than a page; otherwise whole characters. */
export async function readTextPage(
  file: StreamFile,
  position: PreviewPosition,
  shape: PageShape,
): Promise<TextPage> {
  const reach = wantedEnd(position, PAGE_BYTES) + MARGIN;
  const window = await readWindow(file, position, reach, PAGE_BYTES + 3 * MARGIN);
  const reached = window.start + window.bytes.length;
  const [low, high] = pageBounds(position, PAGE_BYTES, reached);
  const bytesOf = (from: number, to: number): Buffer =>
    window.bytes.subarray(from - window.start, to - window.start);
  const toCharacter = (offset: number): number =>
    offset === reached ? offset : characterStart(window, offset, shape.encoding);

  const from = toCharacter(Math.max(window.start, low - MARGIN));
  const breaks = lineStarts(bytesOf(from, high + 2), shape.encoding)
    .map((index) => from + index)
    .filter((offset) => offset <= high);
  if (from === 0 && window.origin === 0) breaks.unshift(0);
  if (window.atEnd && high === reached && breaks.at(-1) !== high) breaks.push(high);

  let start: number;
  let end: number;
  if (position.before === undefined && low === (position.offset ?? 0)) {
    const midLine = low === 0 ? breaks.find((offset) => offset < high) : undefined;
    start = breaks.findLast((offset) => offset <= low) ?? midLine ?? toCharacter(low);
    const ends = breaks.filter((offset) => offset > start);
    const rowEnds = shape.quoted ? outsideQuotes(ends, start, bytesOf) : ends;
    end =
      (rowEnds.length > 0 ? rowEnds : ends).slice(0, shape.maxLines).at(-1) ?? toCharacter(high);
  } else {
    end = toCharacter(high);
    const starts = breaks.filter((offset) => offset >= low && offset < end).reverse();
    const rowStarts = shape.quoted ? outsideQuotes(starts, end, bytesOf) : starts;
    start =
      (rowStarts.length > 0 ? rowStarts : starts).slice(0, shape.maxLines).at(-1) ??
      toCharacter(low);
  }
  const { origin, total, seeks, problem } = window;
  const atEnd = window.atEnd && end === reached;
  return {
    bytes: bytesOf(start, end),
    extent: { unit: "byte", origin, start, end, total, atEnd, seeks },
    startsLine: breaks.includes(start),
    problem,
  };
}

function characterStart({ bytes, start }: ByteWindow, offset: number, encoding: string): number {
  if (encoding.startsWith("utf-16")) {
    const unit = offset - (offset % 2);
    const highByte = bytes[unit - start + (encoding === "utf-16le" ? 1 : 0)];
    const isSecondOfPair = (highByte & 0xfc) === 0xdc;
    return isSecondOfPair && unit - 2 >= start ? unit - 2 : unit;
  }
  const isTrail = (back: number): boolean =>
    encoding === UTF_8 && bytes[offset - back - start] >> 6 === 2;
  return offset - ([0, 1, 2, 3].find((back) => !isTrail(back)) ?? 0);
}

function lineStarts(bytes: Buffer, encoding: string): number[] {
  if (!encoding.startsWith("utf-16")) return LINE_ENDS.ends(bytes);
  const units = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  const text = (encoding === "utf-16be" ? units.swap16() : units).toString("utf16le");
  return [...text.matchAll(/\r\n?|\n/g)].map((match) => 2 * (match.index + match[0].length));
}

/** The breaks, in order away from `anchor`, that have an even number of quotes back to it. */
function outsideQuotes(
  breaks: number[],
  anchor: number,
  bytesOf: (from: number, to: number) => Buffer,
): number[] {
  let quotes = 0;
  return breaks.filter((offset, index) => {
    const previous = breaks[index - 1] ?? anchor;
    for (const byte of bytesOf(Math.min(previous, offset), Math.max(previous, offset))) {
      if (byte === QUOTE) quotes++;
    }
    return quotes % 2 === 0;
  });
}
