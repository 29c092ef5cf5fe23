import { randomBytes } from "node:crypto";
import { inspect } from "node:util";
import type { ByteSink } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { LoadedCodec } from "../codecs/index.ts";
import { DataOutput } from "./data-output.ts";
import { type Compression, MAGIC, MARK_BYTES, syncOf } from "./header.ts";
import { OUTPUT_CLASSES, simpleName, type WritableName, type WritableOutput } from "./writables.ts";

/** Hadoop's own defaults. */
const SYNC_INTERVAL = 100 * 1024;
const BLOCK_BYTES = 1_000_000;

export interface SequenceFileWriterOptions {
  readonly keyClass: WritableName;
  readonly valueClass: WritableName;
  readonly compression: Compression;
  /** Needed unless `compression` is "NONE". */
  readonly codec?: { readonly className: string; readonly loaded: LoadedCodec };
}

export class SequenceFileWriter {
  readonly #sink: ByteSink;
  readonly #key: WritableOutput;
  readonly #value: WritableOutput;
  readonly #codec: LoadedCodec | undefined;
  readonly #sync: Uint8Array;
  readonly #out = new DataOutput();
  /** With block compression: key lengths, keys, value lengths and values. */
  readonly #block: DataOutput[] | undefined;
  #recordsInBlock = 0;

  constructor(sink: ByteSink, options: SequenceFileWriterOptions) {
    const codec = options.compression === "NONE" ? undefined : options.codec;
    if (!codec && options.compression !== "NONE") throw new Error("Compression needs a codec.");
    const mark = randomBytes(MARK_BYTES);
    this.#sink = sink;
    this.#key = OUTPUT_CLASSES[options.keyClass];
    this.#value = OUTPUT_CLASSES[options.valueClass];
    this.#codec = codec?.loaded;
    this.#sync = syncOf(mark);
    if (options.compression === "BLOCK") {
      this.#block = Array.from({ length: 4 }, () => new DataOutput());
    }

    const out = this.#out;
    out.write(MAGIC);
    out.text(this.#key.className);
    out.text(this.#value.className);
    out.byte(codec ? 1 : 0);
    out.byte(this.#block ? 1 : 0);
    if (codec) out.text(codec.className);
    out.int(0); // No metadata.
    out.write(mark);
  }

  append(key: unknown, value: unknown): void {
    checkFits(this.#key, key, "key");
    checkFits(this.#value, value, "value");
    if (this.#block) this.#appendToBlock(this.#block, key as never, value as never);
    else this.#appendRecord(key as never, value as never);
  }

  end(): void {
    if (this.#block && this.#recordsInBlock > 0) this.#writeBlock(this.#block);
    this.#sink.write(this.#out.drain());
  }

  #appendRecord(key: never, value: never): void {
    const out = this.#out;
    if (out.length >= SYNC_INTERVAL) {
      this.#sink.write(out.drain());
      out.write(this.#sync);
    }
    out.long(0); // Room for the two lengths.
    const keyStart = out.length;
    this.#key.write(out, key);
    const valueStart = out.length;
    this.#value.write(out, value);
    if (this.#codec) out.write(this.#codec.compressBlock(out.drain(valueStart)));
    out.intAt(keyStart - 8, out.length - keyStart);
    out.intAt(keyStart - 4, valueStart - keyStart);
  }

  #appendToBlock(block: DataOutput[], key: never, value: never): void {
    const [keyLengths, keys, valueLengths, values] = block;
    const keyStart = keys.length;
    this.#key.write(keys, key);
    keyLengths.vint(keys.length - keyStart);
    const valueStart = values.length;
    this.#value.write(values, value);
    valueLengths.vint(values.length - valueStart);
    this.#recordsInBlock++;
    if (Math.max(keys.length + values.length, this.#recordsInBlock) >= BLOCK_BYTES) {
      this.#writeBlock(block);
    }
  }

  #writeBlock(block: DataOutput[]): void {
    const out = this.#out;
    out.write(this.#sync);
    out.vint(this.#recordsInBlock);
    for (const part of block) {
      const compressed = this.#codec!.compressBlock(part.drain());
      out.vint(compressed.length);
      out.write(compressed);
    }
    this.#recordsInBlock = 0;
    this.#sink.write(out.drain());
  }
}

function checkFits(writable: WritableOutput, item: unknown, role: "key" | "value"): void {
  if (writable.accepts(item)) return;
  throw new HowdahError(
    "illegalArgument",
    `The ${role} ${inspect(item, { maxStringLength: 80, depth: 1 })} does not fit this SequenceFile, whose ${role}s are ${simpleName(writable.className)}. Write ${role}s of that one type.`,
  );
}
