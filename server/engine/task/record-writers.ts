import type { ByteSink } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { outputCodecOf, outputKindOf } from "../conf/io-formats.ts";
import type { JobConf } from "../conf/job-conf.ts";
import { ByteWriter } from "../records/byte-writer.ts";
import type { Fields } from "../records/fields.ts";
import { printer, type Printer } from "../records/printer.ts";

export interface RecordWriter {
  write(key: unknown, value: unknown): void;
  end(): void;
}

/** A type that is left out is not checked. */
export interface OutputTypes {
  readonly key?: Fields;
  readonly value?: Fields;
}

export interface OutputFormat {
  readonly extension: string;
  /** `fallback` is for a format that must name its types, where the job does not. */
  open(sink: ByteSink, types: OutputTypes, fallback: Required<OutputTypes>): RecordWriter;
}

export async function loadOutputFormat(conf: JobConf): Promise<OutputFormat> {
  const codec = outputCodecOf(conf);
  const loaded = await codec?.load();
  if (outputKindOf(conf) === "text") {
    const separator = conf.text("mapreduce.output.textoutputformat.separator");
    return {
      extension: codec?.extension ?? "",
      open: (sink, types) => new TextWriter(loaded?.compressor(sink) ?? sink, types, separator),
    };
  }
  const { SequenceFileWriter } = await import("../../formats/sequence-file/index.ts");
  const compression = codec ? conf.text("mapreduce.output.fileoutputformat.compress.type") : "NONE";
  return {
    extension: "",
    open(sink, types, fallback) {
      const key = writable(types.key ?? fallback.key, "output key", "outputKey");
      const value = writable(types.value ?? fallback.value, "output value", "outputValue");
      const writer = new SequenceFileWriter(sink, {
        keyClass: key.class,
        valueClass: value.class,
        compression: compression as "NONE" | "RECORD" | "BLOCK",
        codec: codec && loaded && { className: codec.className, loaded },
      });
      return {
        write: (first, second) => writer.append(key.convert(first), value.convert(second)),
        end: () => writer.end(),
      };
    },
  };
}

const FLUSH_BYTES = 256 * 1024;
const NEWLINE = 10;

export class TextWriter implements RecordWriter {
  readonly #sink: ByteSink & { end?(): void };
  readonly #out = new ByteWriter();
  readonly #separator: string;
  readonly #printKey: Printer;
  readonly #printValue: Printer;
  readonly #printsNullValue: boolean;

  constructor(sink: ByteSink & { end?(): void }, types: OutputTypes, separator: string) {
    this.#sink = sink;
    this.#separator = separator;
    this.#printKey = printer(types.key, "output key");
    this.#printValue = printer(types.value, "output value");
    this.#printsNullValue = types.value === "json";
  }

  write(key: unknown, value: unknown): void {
    const out = this.#out;
    const hasKey = key !== null;
    const hasValue = value !== null || this.#printsNullValue;
    const { length } = out;
    try {
      if (hasKey) this.#printKey(out, key);
      if (hasKey && hasValue) out.utf8(this.#separator);
      if (hasValue) this.#printValue(out, value);
    } catch (error) {
      out.length = length;
      throw error;
    }
    if (hasKey || hasValue) out.byte(NEWLINE);
    if (out.length >= FLUSH_BYTES) this.#flush();
  }

  end(): void {
    this.#flush();
    this.#sink.end?.();
  }

  #flush(): void {
    if (this.#out.length > 0) this.#sink.write(this.#out.written);
    this.#out.length = 0;
  }
}

interface Writable {
  readonly class: "text" | "int" | "long" | "double" | "null";
  convert(value: unknown): unknown;
}

/** Hadoop has no class for a tuple or JSON, so they go into a Text as they would print. */
function writable(type: Fields, role: string, setting: string): Writable {
  const print = printer(type, role);
  const out = new ByteWriter();
  const isText = typeof type !== "string" || type === "json" || type === "bytes";
  return {
    class: isText ? "text" : type,
    convert(value) {
      out.length = 0;
      try {
        print(out, value);
      } catch (error) {
        if (error instanceof HowdahError)
          error.message += ` ${setting} sets a SequenceFile's type.`;
        throw error;
      }
      return isText ? out.written : value;
    },
  };
}
