import type { ByteSource } from "../../../shared/bytes.ts";
import { INPUT_FORMAT_GROUP, TASK_GROUP } from "../../../shared/counters.ts";
import type { Diagnostic } from "../../../shared/job-events.ts";
import type { RecordBatch as StoredBatch } from "../../formats/sequence-file/reader.ts";
import { readLines } from "../../formats/text/read-lines.ts";
import { openInputFile } from "../../fs/task-io.ts";
import { textOptionsOf } from "../conf/io-formats.ts";
import type { JobConf } from "../conf/job-conf.ts";
import type { Attempt } from "./attempt.ts";
import { excerpt } from "./failure.ts";
import type { SplitSlice } from "./protocol.ts";

export interface RecordBatch {
  readonly file: string;
  /** Lines, or pairs of key and value. */
  readonly records: readonly unknown[];
  readonly offsetOf: (index: number) => number;
}

export function placeOf(batch: RecordBatch, index: number): NonNullable<Diagnostic["record"]> {
  return { file: batch.file, offset: batch.offsetOf(index), text: excerpt(batch.records[index]) };
}

export interface RecordInput extends AsyncIterable<RecordBatch> {
  /** Whoever hands records to map counts them here. */
  records: number;
  /** The file being read; before any, the first. */
  readonly file: string;
}

/** A map task's split, as batches of records. */
export class MapInput implements RecordInput {
  records = 0;
  file: string;

  readonly #attempt: Attempt;
  readonly #slices: readonly SplitSlice[];

  constructor(attempt: Attempt, slices: readonly SplitSlice[]) {
    this.#attempt = attempt;
    this.#slices = slices;
    this.file = this.#enter(slices[0]);
    const description = JSON.stringify(slices, ["path", "start", "length"]);
    attempt.meter.add(TASK_GROUP, "SPLIT_RAW_BYTES", Buffer.byteLength(description));
    attempt.meter.add(INPUT_FORMAT_GROUP, "BYTES_READ", 0);
    attempt.meter.watch(TASK_GROUP, () => ({ MAP_INPUT_RECORDS: this.records }));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<RecordBatch> {
    const total = this.#slices.reduce((sum, { length }) => sum + length, 0) || 1;
    let finished = 0;
    let current = 0;
    this.#attempt.progress = (): number => (finished + current) / total;
    for (const slice of this.#slices) {
      this.file = this.#enter(slice);
      const file = openInputFile(slice.location);
      this.#attempt.countIo(this.#attempt.plan.scheme, "READ_OPS", 1);
      try {
        for await (const batch of this.#read(this.#metered(file), slice)) {
          yield batch;
          current = batch.progress * slice.length;
        }
      } finally {
        file.close();
      }
      finished += slice.length;
      current = 0;
    }
  }

  #enter({ path, start, length }: SplitSlice): string {
    const { conf } = this.#attempt;
    conf.set("mapreduce.map.input.file", path);
    conf.set("mapreduce.map.input.start", start);
    conf.set("mapreduce.map.input.length", length);
    return path;
  }

  async *#read(
    source: ByteSource,
    slice: SplitSlice,
  ): AsyncGenerator<RecordBatch & { progress: number }> {
    const { conf, plan } = this.#attempt;
    const file = slice.path;
    const options = textOptionsOf(conf, file);
    if (plan.records === "sequenceFile") {
      const { readSequenceFile } = await import("../../formats/sequence-file/index.ts");
      for await (const batch of readSequenceFile(source, slice, options)) {
        const records = plan.program.kind === "streaming" ? printed(batch, conf) : batch.records;
        yield { ...batch, file, records };
      }
      return;
    }
    for await (const { lines, progress, offsetOf } of readLines(source, slice, options)) {
      yield { file, records: recordsOf(lines, this.#attempt), progress, offsetOf };
    }
  }

  #metered(source: ByteSource): ByteSource {
    const attempt = this.#attempt;
    return {
      length: source.length,
      async read(position, length) {
        const bytes = await source.read(position, length);
        attempt.meter.add(INPUT_FORMAT_GROUP, "BYTES_READ", bytes.length);
        attempt.countIo(attempt.plan.scheme, "BYTES_READ", bytes.length);
        attempt.beat();
        return bytes;
      },
    };
  }
}

/** A script reads what Java prints. Bytes stay as they are, unless the format asks for text. */
function printed({ records, header }: StoredBatch, conf: JobConf): unknown[][] {
  const keepsBytes =
    conf.className("mapreduce.job.inputformat.class") !== "SequenceFileAsTextInputFormat";
  const classes = [header.key, header.value];
  return records.map((pair) =>
    pair.map((field, index) =>
      keepsBytes && field instanceof Uint8Array ? field : classes[index].print(field),
    ),
  );
}

/** Lines as the job's map takes them. */
export function recordsOf(lines: string[], { conf, plan }: Attempt): readonly unknown[] {
  if (plan.records === "text") return lines;
  // Hadoop takes only the setting's first character.
  const [separator = "\t"] = conf.text(
    "mapreduce.input.keyvaluelinerecordreader.key.value.separator",
  );
  return lines.map((line) => toPair(line, separator));
}

function toPair(line: string, separator: string): [string, string] {
  const at = line.indexOf(separator);
  return at < 0 ? [line, ""] : [line.slice(0, at), line.slice(at + separator.length)];
}
