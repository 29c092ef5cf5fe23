import type { ByteRange, ByteSource } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { ChunkReader, chunksOf } from "../chunks.ts";
import { codecForPath } from "../codecs/index.ts";
import { inFile } from "../damaged-data.ts";
import { type Delimiter, delimiterFor, LINE_ENDS, pastCutDelimiter } from "./delimiter.ts";
import {
  canCutBytes,
  type Decode,
  decoderFor,
  encodingOf,
  likelyEncoding,
  LONGEST_BOM,
  toUtf8,
  UTF_8,
} from "./encoding.ts";
import { type RecordRun, recordRuns, skipFirstRecord } from "./record-runs.ts";
import { bzip2Split, plainSplit, type SplitBytes, wholeFile } from "./split-bytes.ts";

const UTF_8_BOM = Buffer.from("\uFEFF");

export interface TextOptions {
  /** Names the codec, and the file in messages. */
  readonly path: string;
  readonly encoding?: string;
  readonly malformed?: "fail" | "replace";
  readonly delimiter?: string;
}

export interface LineBatch {
  readonly lines: string[];
  /** The line's byte offset, as Hadoop counts it. Worked out for the batch when first asked. */
  readonly offsetOf: (index: number) => number;
  /** How much of the range has been read, from 0 to 1. */
  readonly progress: number;
}

/** The records of one split. A file that is not splittable is read whole by the range at 0. */
export async function* readLines(
  source: ByteSource,
  range: ByteRange,
  options: TextOptions,
): AsyncGenerator<LineBatch> {
  const delimiter = delimiterFor(options.delimiter);
  const strict = options.malformed !== "replace";
  const split = await openSplit(source, range, delimiter, options);
  let input = new ChunkReader(split.chunks, split.start);
  try {
    if (range.start === 0) await input.fill(LONGEST_BOM);
    const encoding =
      range.start === 0
        ? encodingOf(input.buffered, options.encoding)
        : await encodingOfLaterSplit(source, options);
    const cuttable = canCutBytes(encoding, options.delimiter);
    if (!cuttable) {
      split.end = Infinity;
      input = new ChunkReader(toUtf8(input.rest(), encoding, strict));
    }
    const decode = await decoderFor(cuttable ? encoding : UTF_8, strict);
    if (range.start > 0 && !(await skipFirstRecord(input, delimiter, split))) return;

    for await (const run of recordRuns(input, delimiter, split, options.path)) {
      const marked = run.offset === 0 && UTF_8_BOM.equals(run.bytes.subarray(0, LONGEST_BOM));
      const text = decode(marked ? run.bytes.subarray(LONGEST_BOM) : run.bytes);
      if (text === undefined) {
        const { notText } = await import("./not-text.ts");
        const otherFormat = run.offset === 0 && notText(run.bytes, options.path);
        if (otherFormat) throw otherFormat;
        const suggestion = cuttable ? await likelyEncoding(run.bytes, encoding) : UTF_8;
        throw undecodable(
          options.path,
          firstBadOffset(run, delimiter, decode),
          encoding,
          suggestion,
        );
      }
      if (text === "") continue;
      const read = split.filePosition(input.position) - range.start;
      let ends: number[] | undefined;
      yield {
        lines: delimiter.split(text),
        offsetOf: (index) =>
          run.offset + (index === 0 ? 0 : (ends ??= delimiter.ends(run.bytes))[index - 1]),
        progress: read < range.length ? read / range.length : 1,
      };
    }
  } catch (error) {
    throw inFile(error, options.path, input.position);
  } finally {
    await input.close();
  }
}

/** Reads the start of the file, so ask only about files that are larger than a split. */
export async function isSplittable(source: ByteSource, options: TextOptions): Promise<boolean> {
  const codec = codecForPath(options.path);
  if (codec && (!codec.splittable || delimiterFor(options.delimiter).overlaps)) return false;
  return canCutBytes(await encodingOfFile(source, options), options.delimiter);
}

/** NLineInputFormat's splits. A compressed or unsplittable file is a single one. */
export async function lineRanges(
  source: ByteSource,
  linesPerSplit: number,
  options: TextOptions,
): Promise<ByteRange[]> {
  if (codecForPath(options.path) || !(await isSplittable(source, options))) {
    return [{ start: 0, length: source.length }];
  }
  const ranges: ByteRange[] = [];
  let start = 0;
  // Each range stops one byte short, or it would also read the line that follows it.
  const cutAt = (end: number): void => {
    if (end - 1 > start) ranges.push({ start, length: end - 1 - start });
    start = end - 1;
  };
  let lines = 0;
  const input = new ChunkReader(chunksOf(source));
  try {
    for await (const run of recordRuns(input, LINE_ENDS, { end: Infinity }, options.path)) {
      for (const end of LINE_ENDS.ends(run.bytes)) {
        if (++lines % linesPerSplit === 0) cutAt(run.offset + end);
      }
    }
  } finally {
    await input.close();
  }
  cutAt(source.length);
  return source.length === 1 ? [{ start: 0, length: 0 }] : ranges;
}

async function openSplit(
  source: ByteSource,
  range: ByteRange,
  delimiter: Delimiter,
  options: TextOptions,
): Promise<SplitBytes> {
  const codec = codecForPath(options.path);
  const end = range.start + range.length;
  if (codec?.splittable && (range.start > 0 || end < source.length)) {
    return bzip2Split(source, range);
  }
  if (codec) {
    if (range.start > 0) throw new Error(`${options.path} cannot be split.`);
    return wholeFile(source, codec);
  }
  const start =
    options.delimiter && delimiter.overlaps && range.start > 0
      ? await pastCutDelimiter(source, range.start, delimiter, options.delimiter)
      : range.start;
  return plainSplit(source, start, end);
}

/** The file is splittable, so a byte order mark can only say UTF-8, and matters only otherwise. */
async function encodingOfLaterSplit(source: ByteSource, options: TextOptions): Promise<string> {
  const named = encodingOf(new Uint8Array(0), options.encoding);
  return named === UTF_8 ? named : encodingOfFile(source, options);
}

async function encodingOfFile(source: ByteSource, options: TextOptions): Promise<string> {
  const codec = codecForPath(options.path);
  const input = new ChunkReader(codec ? wholeFile(source, codec).chunks : chunksOf(source, 0, 0));
  try {
    await input.fill(LONGEST_BOM);
    return encodingOf(input.buffered, options.encoding);
  } catch (error) {
    throw inFile(error, options.path);
  } finally {
    await input.close();
  }
}

function firstBadOffset(run: RecordRun, delimiter: Delimiter, decode: Decode): number {
  let start = 0;
  for (const end of delimiter.ends(run.bytes)) {
    if (decode(run.bytes.subarray(start, end)) === undefined) break;
    start = end;
  }
  return run.offset + start;
}

export function undecodable(
  path: string,
  offset: number,
  encoding: string,
  likely: string,
): HowdahError {
  return new HowdahError(
    "io",
    `The record at offset ${offset} of ${path} is not valid ${encoding.toUpperCase()}. Name the file's encoding, likely with -D howdah.input.encoding=${likely}, or set howdah.input.malformed=replace to read bad bytes as U+FFFD.`,
  );
}
