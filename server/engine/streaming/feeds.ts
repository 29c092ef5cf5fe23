import type { Diagnostic } from "../../../shared/job-events.ts";
import { ByteWriter } from "../records/byte-writer.ts";
import type { Groups } from "../shuffle/groups.ts";
import type { Attempt } from "../task/attempt.ts";
import { excerpt } from "../task/failure.ts";
import type { RecordBatch, RecordInput } from "../task/map-input.ts";
import { toByteString } from "./byte-strings.ts";

const FEED_BYTES = 60 * 1024;
const NEWLINE = 10;

/** A record with a key, as a streaming job's input gives it. */
export type FieldPair = readonly [key: string | Uint8Array, value: string | Uint8Array];

export type Place = Pick<Diagnostic, "record" | "key">;

/** Some whole lines for a script to read. */
export interface Feed {
  readonly bytes: Buffer;
  /** What the line that holds this byte was made from. */
  placeAt(offset: number): Place;
}

export async function* mapFeeds({ conf, plan }: Attempt, input: RecordInput): AsyncGenerator<Feed> {
  const isText = plan.records === "text";
  const isPlainText =
    isText && ["", "TextInputFormat"].includes(conf.className("mapreduce.job.inputformat.class"));
  const ignoresKey = (conf.get("stream.map.input.ignoreKey") ?? String(isPlainText)) === "true";
  // Only a SequenceFile can hold bytes that are not text.
  const [encoding, textOf] =
    plan.records === "sequenceFile"
      ? (["latin1", toByteString] as const)
      : (["utf8", String] as const);
  const separator = textOf(conf.text("stream.map.input.field.separator"));
  for await (const batch of input) {
    if (batch.records.length === 0) continue;
    const lineOf = (record: unknown, index: number): string => {
      const [key, value] = isText
        ? [String(batch.offsetOf(index)), record as string]
        : (record as FieldPair);
      return ignoresKey ? textOf(value) : textOf(key) + separator + textOf(value);
    };
    const lines = isText && ignoresKey ? (batch.records as string[]) : batch.records.map(lineOf);
    input.records += lines.length;
    yield recordFeed(lines, encoding, batch);
  }
}

/** Keeps no string: feeds are remembered for a while, and strings would fill the old heap. */
function recordFeed(
  lines: readonly string[],
  encoding: BufferEncoding,
  { file, offsetOf }: RecordBatch,
): Feed {
  const text = `${lines.join("\n")}\n`;
  const bytes = Buffer.from(text, encoding);
  const isNarrow = bytes.length === text.length;
  const starts = new Int32Array(lines.length + 1);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    starts[index + 1] = starts[index] + (isNarrow ? line.length : Buffer.byteLength(line)) + 1;
  }
  return {
    bytes,
    placeAt(offset) {
      const index = starts.findLastIndex((start) => start <= offset);
      const line = bytes.toString("utf8", starts[index], starts[index + 1] - 1);
      return { record: { file, offset: offsetOf(index), text: excerpt(line) } };
    },
  };
}

export interface GroupLines {
  readonly groups: Groups;
  /** A byte string, as keys and values are. */
  readonly separator: string;
  /** The key of the next value. */
  readonly keyOf: () => string;
  /** Keys that rank the same are one group, but each line keeps its own. */
  readonly keysVary: boolean;
}

export function* reduceFeeds(lines: GroupLines): Generator<Feed> {
  const out = new ByteWriter(FEED_BYTES * 2);
  const { groups } = lines;
  while (groups.hasValue() || groups.nextGroup()) yield nextFeed(lines, out);
}

function nextFeed({ groups, separator, keyOf, keysVary }: GroupLines, out: ByteWriter): Feed {
  const keyStarts: number[] = [];
  const keyEnds: number[] = [];
  out.length = 0;
  do {
    const start = out.length;
    keyStarts.push(start);
    keyEnds.push(start + out.latin1(keyOf()));
    out.latin1(separator);
    const valueStart = out.length;
    for (;;) {
      out.latin1(groups.value() as string);
      out.byte(NEWLINE);
      if (keysVary || out.length >= FEED_BYTES || !groups.hasValue()) break;
      out.copy(out.view, start, valueStart);
    }
  } while (out.length < FEED_BYTES && (groups.hasValue() || groups.nextGroup()));

  const bytes = Buffer.from(out.written);
  return {
    bytes,
    placeAt(offset) {
      const index = keyStarts.findLastIndex((start) => start <= offset);
      return { key: excerpt(bytes.toString("utf8", keyStarts[index], keyEnds[index])) };
    },
  };
}

/** More than pipes and a script's own buffers hold, so the line that it failed on is among these. */
const REMEMBERED_BYTES = 1024 * 1024;

/** The feeds last sent to a script. */
export class RecentFeeds implements Feed {
  readonly #feeds: Feed[] = [];
  #length = 0;

  get bytes(): Buffer {
    return Buffer.concat(this.#feeds.map(({ bytes }) => bytes));
  }

  add(feed: Feed): void {
    while (this.#length > REMEMBERED_BYTES) this.#length -= this.#feeds.shift()!.bytes.length;
    this.#feeds.push(feed);
    this.#length += feed.bytes.length;
  }

  placeAt(offset: number): Place {
    let rest = offset;
    for (const feed of this.#feeds) {
      if (rest < feed.bytes.length) return feed.placeAt(rest);
      rest -= feed.bytes.length;
    }
    return {};
  }
}
