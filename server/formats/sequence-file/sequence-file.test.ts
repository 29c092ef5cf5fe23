import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HowdahError } from "../../../shared/errors.ts";
import { bufferSource } from "../chunks.ts";
import { CODECS } from "../codecs/index.ts";
import { DataInput, narrowLong } from "../data-input.ts";
import { collect, numberedLines, rangesOf, sequenceFileOf } from "../test-support.ts";
import { readSequenceFile } from "./index.ts";

async function read(bytes, splitSize = bytes.length + 1, options = {}) {
  const batches = [];
  for (const range of rangesOf(bytes.length, splitSize)) {
    const reading = readSequenceFile(bufferSource(bytes), range, { path: "/f", ...options });
    batches.push(...(await collect(reading)));
  }
  return batches.flatMap((batch) => batch.records);
}

const VALUES = {
  text: fc.string({ unit: "grapheme", size: "medium" }),
  int: fc.integer(),
  long: fc.oneof(fc.maxSafeInteger(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(narrowLong)),
  double: fc.double(),
  boolean: fc.boolean(),
  bytes: fc.uint8Array(),
  null: fc.constant(null),
};
const anyClass = fc.constantFrom(...Object.keys(VALUES));
const FEW = numberedLines(20).map((line, index) => [line, index]);

describe.each(["NONE", "RECORD", "BLOCK"])("%s", (compression) => {
  test("gives back any records, with any codec and splits", () => {
    const file = fc.tuple(anyClass, anyClass).chain(([keyClass, valueClass]) =>
      fc.record({
        keyClass: fc.constant(keyClass),
        valueClass: fc.constant(valueClass),
        codec: fc.constantFrom(...CODECS.map((codec) => codec.name)),
        records: fc.array(fc.tuple(VALUES[keyClass], VALUES[valueClass])),
      }),
    );
    return fc.assert(
      fc.asyncProperty(
        file,
        fc.integer({ min: 9, max: 300 }),
        async ({ records, ...rest }, size) => {
          const bytes = await sequenceFileOf(records, { ...rest, compression });
          expect(await read(bytes, size)).toEqual(records);
        },
      ),
      { numRuns: 50 },
    );
  });

  test("splits at and around sync marks give each record once", async () => {
    const records = numberedLines(3000).map((line, index) => [line.repeat(60), index]);
    const bytes = await sequenceFileOf(records, { compression, codec: "snappy" });
    const sync = bytes.lastIndexOf(Buffer.alloc(4, 0xff));
    for (const size of [30_011, sync - 1, sync, sync + 1, sync + 19]) {
      expect((await read(bytes, size)).map(([, index]) => index)).toEqual(records.map((_, i) => i));
    }
  });

  test("a cut inside a record or block is an error", async () => {
    const bytes = await sequenceFileOf(FEW, { compression });
    const readable = [];
    for (let length = 0; length < bytes.length; length++) {
      const result = await read(bytes.subarray(0, length)).catch((error) => error);
      if (!(result instanceof HowdahError)) readable.push(result);
    }
    // The format has no trailer, so nothing shows a cut exactly between two.
    const whole = compression === "BLOCK" ? [[]] : FEW.map((_, count) => FEW.slice(0, count));
    expect(readable).toEqual(whole);
  });

  test("a damaged byte never loses a record silently", async () => {
    const bytes = await sequenceFileOf(FEW, { compression });
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, byte) => {
        const result = await read(Buffer.from(bytes).fill(byte, at, at + 1)).catch(
          (error) => error,
        );
        expect(result instanceof HowdahError || result.length === FEW.length).toBe(true);
      }),
      { numRuns: 400 },
    );
  });
});

test("variable-length numbers are read as WritableUtils writes them", () => {
  const hex = ["7f", "90", "8f80", "8770", "8e0100", "887fffffffffffffff", "807fffffffffffffff"];
  expect(hex.map((digits) => new DataInput(Buffer.from(digits, "hex")).vlong())).toEqual([
    127,
    -112,
    128,
    -113,
    256,
    2n ** 63n - 1n,
    -(2n ** 63n),
  ]);
});

test("refusals name their cause", async () => {
  const file = (await sequenceFileOf([["ab", 1]])).toString("latin1");
  const edited = (from, to) => Buffer.from(file.replace(from, to), "latin1");
  await expect(read(Buffer.from("plain text"))).rejects.toThrow("/f is not a SequenceFile");
  await expect(read(edited("Long", "Pair"))).rejects.toThrow(/PairWritable.*one of Text/);
  await expect(read(edited("\x02ab", "\x02a\xff"))).rejects.toThrow("not valid UTF-8");
  expect(await read(edited("\x02ab", "\x02a\xff"), 999, { malformed: "replace" })).toEqual([
    ["a\uFFFD", 1],
  ]);
  await expect(sequenceFileOf([["a", 1.5]])).rejects.toThrow(/value 1.5 .* LongWritable/);
});

test("a record that claims to be over the limit is refused before it is read", async () => {
  const file = await sequenceFileOf([["k", 1]]);
  file.writeInt32BE(256 * 2 ** 20 + 1, (await sequenceFileOf([])).length);
  const reading = readSequenceFile(
    bufferSource(file),
    { start: 0, length: file.length },
    { path: "/f" },
  );
  await expect(collect(reading)).rejects.toThrow("over the limit of 256 MiB");
});
