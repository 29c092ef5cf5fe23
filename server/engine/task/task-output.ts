import type { ByteSink } from "../../../shared/bytes.ts";
import { OUTPUT_FORMAT_GROUP } from "../../../shared/counters.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { show } from "../records/fields.ts";
import type { Attempt } from "./attempt.ts";
import type { AttemptOrder } from "./protocol.ts";
import type { OutputFormat, OutputTypes, RecordWriter } from "./record-writers.ts";

const MAX_NAMED_OUTPUTS = 1000;
/** Jobs skip names that start with _ or a dot, and the rest are not allowed on some system. */
const OUTPUT_NAME = /^(?![_.])[^\p{Cc}/\\:*?"<>|]{1,70}$/u;

export function checkOutputName(name: unknown, role: string): asserts name is string {
  if (typeof name === "string" && OUTPUT_NAME.test(name)) return;
  throw new HowdahError(
    "invalidJob",
    `${show(name)} cannot be ${role}. Use up to 70 characters, with no _ or . first and none of / \\ : * ? " < > |.`,
  );
}

export interface OutputShape {
  readonly types: OutputTypes;
  /** The types that the map writes. */
  readonly fallback: Required<OutputTypes>;
  /** Hadoop's older API, which streaming uses, writes `part-00000`. */
  readonly hasTaskLetter: boolean;
}

export function outputFileName(
  prefix: string,
  order: AttemptOrder,
  hasTaskLetter: boolean,
): string {
  const letter = hasTaskLetter ? `-${order.work.type === "MAP" ? "m" : "r"}` : "";
  return `${prefix}${letter}-${String(order.index).padStart(5, "0")}`;
}

/** How an attempt's files are written, and where to. */
export interface Destination<Location> {
  readonly format: OutputFormat;
  create(name: string): ByteSink & { close(): Location };
}

interface OpenFile<Location> {
  readonly name: string;
  readonly file: { close(): Location };
  readonly writer: RecordWriter;
}

/** The files that one attempt adds to the job's output. */
export class TaskOutput<Location> {
  /** Written to the part file; as in Hadoop, named outputs do not count. */
  records = 0;

  readonly #attempt: Attempt;
  readonly #destination: Destination<Location>;
  readonly #shape: OutputShape;
  readonly #partName: string;
  readonly #files = new Map<string, OpenFile<Location>>();
  #part: RecordWriter | undefined;

  constructor(
    attempt: Attempt,
    destination: Destination<Location>,
    shape: OutputShape,
    hasPart: boolean,
  ) {
    this.#attempt = attempt;
    this.#destination = destination;
    this.#shape = shape;
    this.#partName = attempt.conf.text("mapreduce.output.basename");
    if (!hasPart) return;
    attempt.meter.add(OUTPUT_FORMAT_GROUP, "BYTES_WRITTEN", 0);
    const isLazy = attempt.conf.text("mapreduce.output.lazyoutputformat.outputformat") !== "";
    if (!isLazy) this.#openPart();
  }

  write(key: unknown, value: unknown): void {
    (this.#part ?? this.#openPart()).write(key, value);
    this.records += 1;
  }

  writeTo(name: string, key: unknown, value: unknown): void {
    if (name === this.#partName) {
      throw new HowdahError(
        "invalidJob",
        `"${name}" is the main output's name. Use ctx.write for it.`,
      );
    }
    (this.#files.get(name)?.writer ?? this.#openNamed(name)).write(key, value);
  }

  close(): { name: string; location: Location }[] {
    return [...this.#files.values()].map(({ name, file, writer }) => {
      writer.end();
      return { name, location: file.close() };
    });
  }

  #openPart(): RecordWriter {
    this.#part = this.#open(this.#partName, this.#shape.types);
    return this.#part;
  }

  #openNamed(name: unknown): RecordWriter {
    checkOutputName(name, "an output's name");
    if (this.#files.size - (this.#part ? 1 : 0) >= MAX_NAMED_OUTPUTS) {
      throw new HowdahError(
        "invalidJob",
        `One task wrote to more than ${MAX_NAMED_OUTPUTS} named outputs. Use fewer names, or more reducers.`,
      );
    }
    return this.#open(name, {});
  }

  #open(prefix: string, types: OutputTypes): RecordWriter {
    const attempt = this.#attempt;
    const { plan, order } = attempt;
    const { hasTaskLetter, fallback, types: partTypes } = this.#shape;
    const { format } = this.#destination;
    const name = outputFileName(prefix, order, hasTaskLetter) + format.extension;
    const file = attempt.vital(() => this.#destination.create(name));
    attempt.countIo(plan.scheme, "WRITE_OPS", 1);
    const write = (bytes: Uint8Array): void => {
      attempt.vital(() => file.write(bytes));
      attempt.countIo(plan.scheme, "BYTES_WRITTEN", bytes.length);
      attempt.meter.add(OUTPUT_FORMAT_GROUP, "BYTES_WRITTEN", bytes.length);
    };
    const writer = format.open({ write }, types, {
      key: partTypes.key ?? fallback.key,
      value: partTypes.value ?? fallback.value,
    });
    this.#files.set(prefix, { name, file, writer });
    return writer;
  }
}
