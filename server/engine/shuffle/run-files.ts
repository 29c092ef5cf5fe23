import { closeSync, openSync, readSync, rmSync, writeFileSync, writeSync } from "node:fs";
import path from "node:path";
import type { LoadedCodec } from "../../formats/codecs/index.ts";
import { crc32c } from "../../fs/crc32c.ts";
import { leaveHeadroom } from "../../fs/headroom.ts";
import { ByteWriter } from "../records/byte-writer.ts";
import type { Attempt } from "../task/attempt.ts";

// A run is one file of sorted blocks, partition after partition:
//
//   | where each partition starts, and the last ends (doubles) | block | block | …
//   block: | length (4 bytes) | CRC32C (4 bytes) | bytes, compressed if the job asks |
const OFFSET_BYTES = 8;
const HEADER_BYTES = 8;

/** One partition of one run. */
export interface Segment {
  readonly run: string;
  readonly start: number;
  readonly end: number;
}

export function sizeOf(segments: readonly Segment[]): number {
  return segments.reduce((size, { start, end }) => size + end - start, 0);
}

/** An attempt's door to the runs in its job's scratch folder. */
export class RunFiles {
  /** Of blocks, as they are on disk. */
  bytesRead = 0;
  bytesWritten = 0;

  readonly #attempt: Attempt;
  readonly #codec: LoadedCodec | undefined;
  #runsWritten = 0;

  constructor(attempt: Attempt, codec: LoadedCodec | undefined) {
    this.#attempt = attempt;
    this.#codec = codec;
  }

  /** Has `fill` append each partition's blocks in turn. Gives the run's name. */
  write(
    partitions: number,
    fill: (partition: number, append: (block: Buffer) => void) => void,
  ): string {
    const run = `${this.#attempt.order.attemptId}.${this.#runsWritten++}`;
    const file = openSync(this.#pathOf(run), "wx");
    const offsets = new Float64Array(partitions + 1);
    const header = Buffer.alloc(HEADER_BYTES);
    let position = offsets.byteLength;
    const append = (block: Buffer): void => {
      const stored = this.#codec?.compressBlock(block) ?? block;
      header.writeUInt32LE(stored.length, 0);
      header.writeUInt32LE(crc32c(stored), 4);
      leaveHeadroom(this.#attempt.plan.scratchFolder, stored.length);
      writeFileSync(file, header);
      writeFileSync(file, stored);
      position += HEADER_BYTES + stored.length;
      this.#attempt.beat();
    };
    try {
      writeFileSync(file, offsets);
      for (let partition = 0; partition < partitions; partition++) {
        offsets[partition] = position;
        fill(partition, append);
      }
      offsets[partitions] = position;
      writeSync(file, offsets, 0, offsets.byteLength, 0);
    } finally {
      closeSync(file);
    }
    this.bytesWritten += position - offsets.byteLength;
    this.#attempt.countIo("FILE", "WRITE_OPS", 1);
    this.#attempt.countIo("FILE", "BYTES_WRITTEN", position);
    return run;
  }

  /** The parts of these runs that hold anything for a partition. */
  segments(runs: readonly string[], partition: number): Segment[] {
    const offsets = Buffer.alloc(OFFSET_BYTES * 2);
    return runs.flatMap((run) => {
      const file = this.#open(run);
      this.#read(file, run, offsets, partition * OFFSET_BYTES);
      closeSync(file);
      const [start, end] = new Float64Array(offsets.buffer);
      return start < end ? [{ run, start, end }] : [];
    });
  }

  /** A block is valid until the next. */
  *blocks({ run, start, end }: Segment): Generator<Buffer, void> {
    const file = this.#open(run);
    const buffer = new ByteWriter(HEADER_BYTES);
    let position = start;
    const read = (length: number): Buffer => {
      buffer.reserve(length);
      const bytes = buffer.bytes.subarray(0, length);
      this.#read(file, run, bytes, position);
      position += length;
      this.bytesRead += length;
      return bytes;
    };
    const readBlock = (): Buffer => {
      const header = read(HEADER_BYTES);
      const [length, checksum] = [header.readUInt32LE(0), header.readUInt32LE(4)];
      const stored = position + length <= end ? read(length) : undefined;
      if (!stored || crc32c(stored) !== checksum) throw damaged(run);
      const block = this.#codec?.decompressBlock(stored) ?? stored;
      return Buffer.from(block.buffer, block.byteOffset, block.length);
    };
    try {
      while (position < end) yield this.#attempt.vital(readBlock);
    } finally {
      closeSync(file);
    }
  }

  remove(run: string): void {
    rmSync(this.#pathOf(run));
  }

  #open(run: string): number {
    this.#attempt.countIo("FILE", "READ_OPS", 1);
    return openSync(this.#pathOf(run), "r");
  }

  #read(file: number, run: string, into: Buffer, position: number): void {
    if (readSync(file, into, 0, into.length, position) < into.length) throw damaged(run);
    this.#attempt.countIo("FILE", "BYTES_READ", into.length);
    this.#attempt.beat();
  }

  #pathOf(run: string): string {
    return path.join(this.#attempt.plan.scratchFolder, run);
  }
}

function damaged(run: string): Error {
  return new Error(
    `The map output ${run} was damaged on disk. Check the disk, and run the job again.`,
  );
}
