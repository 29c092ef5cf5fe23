import { setImmediate } from "node:timers/promises";
import { textOptionsOf } from "../../engine/conf/io-formats.ts";
import type { Attempt } from "../../engine/task/attempt.ts";
import { recordsOf, type RecordBatch, type RecordInput } from "../../engine/task/map-input.ts";
import { DataInput } from "../../formats/data-input.ts";
import { OUTPUT_CLASSES, READABLE_CLASSES } from "../../formats/sequence-file/writables.ts";
import { decoderFor, encodingOf, likelyEncoding } from "../../formats/text/encoding.ts";
import { undecodable } from "../../formats/text/read-lines.ts";
import type { PipeReader } from "./pipe.ts";
import type { NodeSplit } from "./protocol.ts";

const BATCH_BYTES = 64 * 1024;

/** A map's records, as Hadoop's record reader pipes them in. */
export class PipedInput implements RecordInput {
  records = 0;
  readonly file: string;

  readonly #attempt: Attempt;
  readonly #split: NodeSplit;
  readonly #pipe: PipeReader;

  constructor(attempt: Attempt, split: NodeSplit, pipe: PipeReader) {
    this.file = split.path;
    this.#attempt = attempt;
    this.#split = split;
    this.#pipe = pipe;
    attempt.conf.set("mapreduce.map.input.file", split.path);
    attempt.conf.set("mapreduce.map.input.start", split.start);
    attempt.conf.set("mapreduce.map.input.length", split.length);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<RecordBatch> {
    const { classes } = this.#split;
    for await (const batch of classes ? this.#pairs(classes) : this.#lines()) {
      yield batch;
      // Lets what the job has printed go out.
      await setImmediate();
    }
  }

  /** The key is a line's offset, and the value a Text whose bytes Hadoop has not decoded. */
  async *#lines(): AsyncGenerator<RecordBatch> {
    const [pipe, file] = [this.#pipe, this.file];
    const options = textOptionsOf(this.#attempt.conf, file);
    const encoding = encodingOf(new Uint8Array(), options.encoding);
    const decode = await decoderFor(encoding, options.malformed !== "replace");
    for (;;) {
      const lines: string[] = [];
      const offsets: number[] = [];
      for (let size = 0; size < BATCH_BYTES && pipe.next(); size += pipe.valueEnd - pipe.keyStart) {
        const { bytes, view, keyStart, valueStart, valueEnd } = pipe;
        const offset = view.getUint32(keyStart) * 2 ** 32 + view.getUint32(keyStart + 4);
        const text = bytes.subarray(valueStart + vintSize(view.getInt8(valueStart)), valueEnd);
        const line = decode(text);
        if (line === undefined) {
          throw undecodable(file, offset, encoding, await likelyEncoding(text, encoding));
        }
        lines.push(line);
        offsets.push(offset);
      }
      if (lines.length === 0) return;
      yield { file, records: recordsOf(lines, this.#attempt), offsetOf: (index) => offsets[index] };
    }
  }

  *#pairs(classes: readonly string[]): Generator<RecordBatch> {
    const pipe = this.#pipe;
    const [readKey, readValue] = classes.map(readerOf);
    for (;;) {
      const records: unknown[] = [];
      for (let size = 0; size < BATCH_BYTES && pipe.next(); size += pipe.valueEnd - pipe.keyStart) {
        const { bytes, keyStart, keyEnd, valueStart, valueEnd } = pipe;
        const key = readKey(bytes.subarray(keyStart, keyEnd));
        records.push([key, readValue(bytes.subarray(valueStart, valueEnd))]);
      }
      if (records.length === 0) return;
      yield { file: this.file, records, offsetOf: () => this.#split.start };
    }
  }
}

/** A BytesWritable alone comes without its own length. */
function readerOf(className: string): (bytes: Buffer) => unknown {
  if (className === OUTPUT_CLASSES.bytes.className) return (bytes) => new Uint8Array(bytes);
  const { read } = READABLE_CLASSES.find((known) => known.className === className)!;
  return (bytes) => read(new DataInput(bytes));
}

/** Of a length, by its first byte. */
function vintSize(first: number): number {
  return first >= 0 ? 1 : -111 - first;
}
