import { closeSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { BlockBuilder } from "../../engine/shuffle/block-builder.ts";
import { RunCursor } from "../../engine/shuffle/run-cursor.ts";
import { PipeReader, PipeWriter } from "./pipe.ts";
import { shuffledBlocks, ShuffleWriter } from "./shuffle.ts";

const folder = mkdtempSync(path.join(tmpdir(), "howdah-pipe-"));
afterAll(() => rmSync(folder, { recursive: true }));

function through<Result>(write: (pipe: PipeWriter) => void, read: (pipe: PipeReader) => Result) {
  const file = path.join(folder, "pipe");
  const [writing, reading] = [openSync(file, "w"), openSync(file, "r")];
  const writer = new PipeWriter(writing);
  write(writer);
  writer.flush();
  const result = read(new PipeReader(reading));
  [writing, reading].forEach(closeSync);
  return result;
}

function pairsOf(pipe: PipeReader) {
  const pairs: Buffer[][] = [];
  const copy = (start, end) => Buffer.from(pipe.bytes.subarray(start, end));
  while (pipe.next())
    pairs.push([copy(pipe.keyStart, pipe.keyEnd), copy(pipe.valueStart, pipe.valueEnd)]);
  return pairs;
}

function blockOf(key: Buffer, value: Buffer) {
  const block = new BlockBuilder();
  block.startFragment(new DataView(Uint8Array.from([...key, 0, 0, 0, 0]).buffer), 0, key.length);
  block.out.append(value);
  block.countValues(1);
  block.endFragment();
  return block.take();
}

/** BinaryPartitioner's answer. */
const partitionOf = (key: Buffer, reducers: number) =>
  key.subarray(0, 3).reduce((hash, byte) => 31 * hash + byte, 1) % reducers;

test.each([1, 2, 7, 31, 961, 10_000])(
  "the first map greets each of %i reducers once",
  (reducers) => {
    const pairs = through((pipe) => new ShuffleWriter(pipe, 0, reducers), pairsOf);
    expect(pairs.map(([key]) => partitionOf(key, reducers))).toEqual([...Array(reducers).keys()]);
  },
);

test("Hadoop's sort by bytes gives keys in order, and their values as they were written", () => {
  const key = fc
    .array(fc.constantFrom(0, 1, 2, 255), { maxLength: 4 })
    .map((bytes) => Buffer.from(bytes));
  const size = fc.oneof({ arbitrary: fc.nat(5), weight: 30 }, fc.constant(300_000));
  fc.assert(
    fc.property(fc.array(fc.tuple(key, size), { maxLength: 30 }), (written) => {
      const records = written.map(([bytes, length], index) => [bytes, Buffer.alloc(length, index)]);
      const pairs = through((pipe) => {
        const shuffle = new ShuffleWriter(pipe, 0, 1);
        shuffle.fileChunk("旁-m-00000", Buffer.from("a\0b"));
        for (const [bytes, value] of records) shuffle.block(0, blockOf(bytes, value));
      }, pairsOf);
      pairs.reverse().sort(([first], [second]) => Buffer.compare(first, second));
      const [files, read]: unknown[][] = [[], []];
      through(
        (pipe) => pairs.flat().forEach((part) => pipe.put(part)),
        (pipe) => {
          const cursor = new RunCursor(
            shuffledBlocks(pipe, (name, chunk) => files.push(`${name} ${String(chunk)}`)),
          );
          const text = (start, end) => cursor.input.bytes.toString("latin1", start, end);
          while (cursor.next())
            read.push([
              text(cursor.keyStart, cursor.keyEnd),
              text(cursor.valuesStart, cursor.valuesEnd),
            ]);
        },
      );
      records.sort(([first], [second]) => Buffer.compare(first, second));
      expect(read).toEqual(records.map((record) => record.map((part) => part.toString("latin1"))));
      expect(files).toEqual(["旁-m-00000 a\0b"]);
    }),
    { numRuns: 50 },
  );
});
