import type { ByteRange } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { isSplittable, lineRanges } from "../../formats/text/read-lines.ts";
import { openInputFile, type FileLocation } from "../../fs/task-io.ts";
import { textOptionsOf, type InputFormat } from "../conf/io-formats.ts";
import type { JobConf } from "../conf/job-conf.ts";
import type { SplitSlice } from "../task/protocol.ts";

/** What one map task reads. */
export type Split = readonly SplitSlice[];

export interface InputFile {
  readonly status: FileStatus;
  readonly location: FileLocation;
}

export type OpenFile = (file: InputFile) => ReturnType<typeof openInputFile>;

const MAX_SPLITS = 200_000;
/** A file's last split may be this much larger than the rest. */
const SLOP = 1.1;

/** Cuts the input as Hadoop does, and numbers the splits as it does: from the largest down. */
export async function planSplits(
  files: readonly InputFile[],
  format: InputFormat,
  conf: JobConf,
  open: OpenFile = ({ location }) => openInputFile(location),
): Promise<Split[]> {
  const minSize = conf.number("mapreduce.input.fileinputformat.split.minsize");
  const maxSize = conf.number("mapreduce.input.fileinputformat.split.maxsize");
  const totalSize = files.reduce((sum, { status }) => sum + status.length, 0);
  const mapsHint = conf.number("mapreduce.job.maps");
  const goalSize =
    format.heedsMapsHint && mapsHint > 0 ? Math.floor(totalSize / mapsHint) : Infinity;
  const slices: SplitSlice[] = [];
  for (const file of files) {
    const { path, blockSize } = file.status;
    const size = Math.max(1, minSize, Math.min(maxSize, goalSize, blockSize || Infinity));
    for (const range of await rangesOf(file, size, format, conf, open)) {
      slices.push({ path, ...range, location: file.location });
    }
    if (format.splitting !== "combined") refuseTooMany(slices.length);
  }
  const splits =
    format.splitting === "combined" ? combined(slices, maxSize) : slices.map((slice) => [slice]);
  return splits.sort((first, second) => lengthOf(second) - lengthOf(first));
}

async function rangesOf(
  file: InputFile,
  size: number,
  format: InputFormat,
  conf: JobConf,
  open: OpenFile,
): Promise<ByteRange[]> {
  const { status } = file;
  const whole = [{ start: 0, length: status.length }];
  if (format.splitting !== "lines" && status.length / size <= SLOP) return whole;
  if (format.records === "sequenceFile") return byteRanges(status.length, size);
  const options = textOptionsOf(conf, status.path);
  const source = open(file);
  try {
    if (format.splitting === "lines") {
      const lines = conf.number("mapreduce.input.lineinputformat.linespermap") || 1;
      return await lineRanges(source, lines, options);
    }
    return (await isSplittable(source, options)) ? byteRanges(status.length, size) : whole;
  } finally {
    source.close();
  }
}

function byteRanges(length: number, size: number): ByteRange[] {
  refuseTooMany(length / size);
  const ranges: ByteRange[] = [];
  let start = 0;
  for (; (length - start) / size > SLOP; start += size) ranges.push({ start, length: size });
  return [...ranges, { start, length: length - start }];
}

function combined(slices: readonly SplitSlice[], maxSize: number): Split[] {
  const splits: SplitSlice[][] = [];
  let room = 0;
  for (const slice of slices) {
    if (room <= 0) {
      splits.push([]);
      room = maxSize;
    }
    splits.at(-1)!.push(slice);
    room -= slice.length;
  }
  return splits;
}

export function lengthOf(split: Split): number {
  return split.reduce((sum, { length }) => sum + length, 0);
}

function refuseTooMany(splits: number): void {
  if (splits <= MAX_SPLITS) return;
  throw new HowdahError(
    "invalidJob",
    `The input makes more than ${MAX_SPLITS} map tasks. Use larger splits, or for small files set mapreduce.job.inputformat.class=CombineTextInputFormat.`,
  );
}
