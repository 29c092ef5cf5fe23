import { ByteWriter } from "../../engine/records/byte-writer.ts";
import { RunCursor } from "../../engine/shuffle/run-cursor.ts";
import type { PipeReader, PipeWriter } from "./pipe.ts";

// A map sorts and combines as it does on the embedded engine, and hands Hadoop each fragment: one
// key with some of its values. Hadoop sorts by bytes, and partitions by the hash of the first three:
//
//   key: | partition (3 bytes) | kind | the job's key, 0 as 0 1 | 0 0 | map (4) | serial number (4) |
//
// The last two keep equal keys' values in the order that the embedded engine gives them.
const PARTITION_BYTES = 3;
const HEAD_BYTES = PARTITION_BYTES + 1;
const TAIL_BYTES = 10;
const BLOCK_BYTES = 60 * 1024;
const NO_KEY = Buffer.alloc(0);

/** Hadoop throws away what a reducer with no input writes, so each gets at least this. */
const GREETING = 0;
/** What a map writes with `writeTo`. Only a reducer can put it in the output. */
const FILE_CHUNK = 1;
const FRAGMENT = 2;

/** For BinaryPartitioner, whose hash starts at 1 and takes `31 * hash + byte`. */
export const PARTITIONER_SETTINGS: Readonly<Record<string, string>> = {
  "mapred.partitioner.class": "org.apache.hadoop.mapred.lib.BinaryPartitioner",
  "mapreduce.partition.binarypartitioner.left.offset": "0",
  "mapreduce.partition.binarypartitioner.right.offset": String(PARTITION_BYTES - 1),
};

/** An empty chunk ends the file. */
export type WriteChunk = (name: string, chunk: Uint8Array) => void;

export class ShuffleWriter {
  readonly #pipe: PipeWriter;
  readonly #map: number;
  readonly #reducers: number;
  #serial = 0;

  constructor(pipe: PipeWriter, map: number, reducers: number) {
    this.#pipe = pipe;
    this.#map = map;
    this.#reducers = reducers;
    for (let partition = 0; map === 0 && partition < reducers; partition++) {
      this.#key(partition, GREETING);
      pipe.put();
    }
  }

  block(partition: number, block: Buffer): void {
    const pipe = this.#pipe;
    const cursor = new RunCursor([block].values());
    while (cursor.next()) {
      this.#key(partition, FRAGMENT, block, cursor.keyStart, cursor.keyEnd);
      pipe.put(block.subarray(cursor.keyEnd, cursor.valuesEnd));
    }
  }

  readonly fileChunk: WriteChunk = (name, chunk) => {
    this.#key(this.#map % this.#reducers, FILE_CHUNK);
    this.#pipe.put(Buffer.from(`${name}\0`), chunk);
  };

  #key(partition: number, kind: number, bytes: Buffer = NO_KEY, start = 0, end = 0): void {
    const { out } = this.#pipe;
    const reducers = this.#reducers;
    const digits = (partition + reducers - (31 ** PARTITION_BYTES % reducers)) % reducers;
    this.#pipe.begin();
    out.byte(Math.floor(digits / 31 ** 2));
    out.byte(Math.floor(digits / 31) % 31);
    out.byte(digits % 31);
    out.byte(kind);
    for (let at = start; at < end; at++) {
      out.byte(bytes[at]);
      if (bytes[at] === 0) out.byte(1);
    }
    out.byte(0);
    out.byte(0);
    out.int32(this.#map);
    out.int32(this.#serial++);
    this.#pipe.end();
  }
}

/** What Hadoop gives a reducer, as sorted blocks again. A block is valid until the next. */
export function* shuffledBlocks(pipe: PipeReader, write: WriteChunk): Generator<Buffer, void> {
  const block = new ByteWriter();
  const key = new ByteWriter();
  while (pipe.next()) {
    const { bytes, keyStart, keyEnd, valueStart, valueEnd } = pipe;
    const kind = bytes[keyStart + PARTITION_BYTES];
    if (kind === FILE_CHUNK) {
      const nameEnd = bytes.indexOf(0, valueStart);
      write(bytes.toString("utf8", valueStart, nameEnd), bytes.subarray(nameEnd + 1, valueEnd));
    }
    if (kind !== FRAGMENT) continue;
    key.length = 0;
    for (let at = keyStart + HEAD_BYTES; at < keyEnd - TAIL_BYTES; at += bytes[at] === 0 ? 2 : 1) {
      key.byte(bytes[at]);
    }
    block.varint(key.length);
    block.copy(key.view, 0, key.length);
    block.append(bytes.subarray(valueStart, valueEnd));
    if (block.length < BLOCK_BYTES) continue;
    yield block.written;
    block.length = 0;
  }
  if (block.length > 0) yield block.written;
}
