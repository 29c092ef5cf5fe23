import { isUtf8 } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import { HowdahError } from "../../../shared/errors.ts";
import { textOptionsOf } from "../../engine/conf/io-formats.ts";
import type { Attempt } from "../../engine/task/attempt.ts";
import { recordsOf, type RecordBatch, type RecordInput } from "../../engine/task/map-input.ts";
import { DataInput } from "../../formats/data-input.ts";
import { READABLE_CLASSES } from "../../formats/sequence-file/writables.ts";
import { decoderFor, encodingOf, likelyEncoding, UTF_8 } from "../../formats/text/encoding.ts";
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

  /** The key is a record's offset, and the value its bytes, which Hadoop has not decoded. */
  async *[Symbol.asyncIterator](): AsyncGenerator<RecordBatch> {
    const [pipe, file, { classes }] = [this.#pipe, this.file, this.#split];
    const options = textOptionsOf(this.#attempt.conf, file);
    const isStrict = options.malformed !== "replace";
    const encoding = classes ? UTF_8 : encodingOf(new Uint8Array(), options.encoding);
    const decode = await decoderFor(encoding, isStrict);
    const read = classes
      ? pairReader(classes, isStrict)
      : (bytes: Buffer) => decode(bytes.subarray(vintSize(bytes.readInt8())));
    for (;;) {
      const records: unknown[] = [];
      const offsets: number[] = [];
      for (let size = 0; size < BATCH_BYTES && pipe.next(); size += pipe.valueEnd - pipe.keyStart) {
        const { view, keyStart } = pipe;
        const offset = view.getUint32(keyStart) * 2 ** 32 + view.getUint32(keyStart + 4);
        const bytes = pipe.bytes.subarray(pipe.valueStart, pipe.valueEnd);
        const record = read(bytes);
        if (record === undefined) throw await this.#undecodable(bytes, offset, encoding);
        records.push(record);
        offsets.push(offset);
      }
      if (records.length === 0) return;
      yield {
        file,
        records: classes ? records : recordsOf(records as string[], this.#attempt),
        offsetOf: (index) => offsets[index],
      };
      // Lets what the job has printed go out.
      await setImmediate();
    }
  }

  async #undecodable(bytes: Buffer, offset: number, encoding: string): Promise<Error> {
    if (this.#split.classes) {
      return new HowdahError(
        "io",
        `The record at offset ${offset} of ${this.file} holds Text that is not valid UTF-8. Set howdah.input.malformed=replace to read bad bytes as U+FFFD.`,
      );
    }
    const text = bytes.subarray(vintSize(bytes.readInt8()));
    return undecodable(this.file, offset, encoding, await likelyEncoding(text, encoding));
  }
}

/** Reads what HowdahPairs.java wrote. It gives nothing for Text that must be UTF-8, and is not. */
function pairReader(classes: readonly string[], isStrict: boolean): (bytes: Buffer) => unknown {
  const writables = classes.map((name) => READABLE_CLASSES.find((it) => it.className === name)!);
  return (bytes) => {
    const data = new DataInput(bytes);
    const pair = writables.map(({ read }) => {
      const start = data.position;
      const field = read(data);
      if (!isStrict || typeof field !== "string" || !field.includes("\uFFFD")) return field;
      const text = bytes.subarray(start + vintSize(bytes.readInt8(start)), data.position);
      return isUtf8(text) ? field : undefined;
    });
    return pair.includes(undefined) ? undefined : pair;
  };
}

/** Of a length, by its first byte. */
function vintSize(first: number): number {
  return first >= 0 ? 1 : -111 - first;
}
