import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../../shared/job-api/index.ts";
import { ByteReader } from "../records/byte-reader.ts";
import { ByteWriter } from "../records/byte-writer.ts";
import { keyCodec } from "../records/key-codec.ts";
import { NumberValue, valueCodec } from "../records/value-codec.ts";
import { Groups } from "./groups.ts";
import { Merge } from "./merge.ts";
import { RunCursor } from "./run-cursor.ts";
import { RunningTotals } from "./running-totals.ts";
import { BY_HASH, SortBuffer } from "./sort-buffer.ts";
import { ValueLog } from "./value-log.ts";

const narrow = (long) => (Number.isSafeInteger(Number(long)) ? Number(long) : long);
const awkwardText = fc.string({
  unit: fc.constantFrom("\0", "\x01", "\x02", "a", "b", "é", "ｚ", "😀"),
  maxLength: 9,
});
const VALUES = {
  text: fc.oneof(
    awkwardText,
    fc.string({ unit: "binary", maxLength: 200, size: "max" }),
    awkwardText.map((end) => "a long shared start ".repeat(3) + end),
  ),
  bytes: fc.string({ unit: fc.constantFrom("\0", "\x01", "a", "\xff") }),
  int: fc.oneof(fc.integer(), fc.integer({ min: -2, max: 300 })),
  long: fc.oneof(
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(narrow),
    fc.maxSafeInteger(),
    fc.integer({ min: -2, max: 2 }),
  ),
  double: fc.oneof(fc.double(), fc.constantFrom(0, -0, NaN, 1)),
  null: fc.constant(null),
  json: fc.jsonValue().map((value) => JSON.parse(JSON.stringify(value))),
};
const keyField = fc.constantFrom("text", "bytes", "int", "long", "double", "null");
const typeOf = (field) => fc.oneof(field, fc.array(field, { minLength: 1, maxLength: 3 }));
const valuesOf = (type) =>
  typeof type === "string" ? VALUES[type] : fc.tuple(...type.map((part) => VALUES[part]));

/** Java's compareTo for each Writable. */
function compareField(type, first, second) {
  if (type === "text" || type === "bytes") {
    const encoding = type === "text" ? "utf8" : "latin1";
    return Buffer.compare(Buffer.from(first, encoding), Buffer.from(second, encoding));
  }
  if (Object.is(first, second)) return 0;
  if (Number.isNaN(first) || Object.is(second, -0))
    return Number.isNaN(first) || first >= 0 ? 1 : -1;
  return Number.isNaN(second) || first <= second ? -1 : 1;
}

const shapeAndRecords = fc
  .record({ key: typeOf(keyField), value: typeOf(fc.oneof(keyField, fc.constant("json"))) })
  .chain(({ key, value }) => {
    const parts = [key].flat().length;
    return fc.record({
      shape: fc.record({
        key: fc.constant(key),
        value: fc.constant(value),
        order: fc.array(fc.constantFrom("asc", "desc"), { minLength: parts, maxLength: parts }),
        groupBy: fc.integer({ min: 1, max: parts }),
      }),
      maps: fc.array(
        fc.array(fc.tuple(valuesOf(key), valuesOf(value)), { maxLength: 300, size: "max" }),
        { maxLength: 5 },
      ),
    });
  });

function sortedBlocks(buffer, records, partitions = 1) {
  for (const [key, value] of records) buffer.add(key, value, BY_HASH);
  buffer.sort(partitions);
  const blocks = Array.from({ length: partitions }, (_, partition) =>
    Array.from(buffer.blocks(partition), (block) => Buffer.from(block)),
  );
  buffer.clear();
  return blocks;
}

function readGroups(runs, codecs) {
  const groups = new Groups(
    new Merge(runs.map((blocks) => new RunCursor(blocks.values()))),
    codecs,
    "groupParts",
  );
  const all = [];
  while (groups.nextGroup()) {
    all.push([]);
    while (groups.hasValue()) all.at(-1).push([groups.key(), groups.value()]);
  }
  return all;
}

test("records of any types come out as a stable sort would group them", () => {
  fc.assert(
    fc.property(shapeAndRecords, ({ shape, maps }) => {
      const codecs = { key: keyCodec(shape), value: valueCodec(shape.value) };
      const buffer = new SortBuffer(
        codecs.key,
        (table) => new ValueLog(table, codecs.value),
        Infinity,
      );
      const runs = maps.map((records) => sortedBlocks(buffer, records)[0]);

      const types = [shape.key].flat();
      const compare = ([first], [second], parts = types.length) =>
        types.slice(0, parts).reduce((result, type, index) => {
          const sign = shape.order[index] === "desc" ? -1 : 1;
          return result || sign * compareField(type, [first].flat()[index], [second].flat()[index]);
        }, 0);
      const expected = [];
      for (const record of maps.flat().sort(compare)) {
        const last = expected.at(-1);
        if (last && compare(last[0], record, shape.groupBy) === 0) last.push(record);
        else expected.push([record]);
      }
      expect(readGroups(runs, codecs)).toEqual(expected);
    }),
    { numRuns: 120 },
  );
});

test("a group is never split between partitions", () => {
  fc.assert(
    fc.property(shapeAndRecords, ({ shape, maps }) => {
      const codecs = { key: keyCodec(shape), value: valueCodec(shape.value) };
      const buffer = new SortBuffer(
        codecs.key,
        (table) => new ValueLog(table, codecs.value),
        Infinity,
      );
      const groupCount = (partitions) =>
        sortedBlocks(buffer, maps.flat(), partitions).flatMap((blocks) =>
          readGroups([blocks], codecs),
        ).length;
      expect(groupCount(7)).toBe(groupCount(1));
    }),
    { numRuns: 30 },
  );
});

test("running totals are exact, also past 2^53", () => {
  const record = fc.tuple(fc.constantFrom("a", "b", "c"), fc.maxSafeInteger());
  fc.assert(
    fc.property(fc.array(record, { maxLength: 600, size: "max" }), (records) => {
      const codecs = { key: keyCodec({ key: "text" }), value: new NumberValue("long", "value") };
      const buffer = new SortBuffer(
        codecs.key,
        (table) => new RunningTotals(table, codecs.value, sum.fold),
        Infinity,
      );
      const totals = {};
      for (const [key, value] of records) totals[key] = (totals[key] ?? 0n) + BigInt(value);
      expect(Object.fromEntries(readGroups(sortedBlocks(buffer, records), codecs).flat())).toEqual(
        Object.fromEntries(Object.entries(totals).map(([key, total]) => [key, narrow(total)])),
      );
    }),
  );
});

test("many keys that start alike, with values that mostly repeat, keep order and values", () => {
  const seeds = fc.infiniteStream(fc.nat());
  const options = fc.record({
    prefix: fc.string({ unit: fc.constantFrom("a", "\0", "é"), maxLength: 20, size: "max" }),
    radix: fc.constantFrom(2, 10, 36),
    spread: fc.constantFrom(5, 3000, 2 ** 31),
    rare: fc.constantFrom(0, -0, 251, 252, 65_535, 65_536, 0.5),
  });
  fc.assert(
    fc.property(options, seeds, ({ prefix, radix, spread, rare }, numbers) => {
      const codecs = { key: keyCodec({ key: "text" }), value: valueCodec("double") };
      const buffer = new SortBuffer(
        codecs.key,
        (table) => new ValueLog(table, codecs.value),
        Infinity,
      );
      const records = [...numbers.take(6000)].map((number, index) => [
        prefix + (number % spread).toString(radix),
        index % 997 < 990 ? (index % 1500) >> 10 : rare,
      ]);
      const expected = records.toSorted(([first], [second]) => (first > second) - (first < second));
      expect(readGroups(sortedBlocks(buffer, records), codecs).flat()).toEqual(expected);
    }),
    { numRuns: 25 },
  );
});

test("a key with more values than a block holds stays one group", () => {
  const codecs = { key: keyCodec({ key: "text" }), value: valueCodec("null") };
  const buffer = new SortBuffer(codecs.key, (table) => new ValueLog(table, codecs.value), Infinity);
  const records = Array.from({ length: 200_000 }, () => ["k", null]);
  expect(readGroups(sortedBlocks(buffer, records), codecs).map((group) => group.length)).toEqual([
    200_000,
  ]);
});

test("a tuple hashes as 31 * h + hash(part), whatever its order", () => {
  const codec = keyCodec({ key: ["text", "long"], order: "desc" });
  const out = new ByteWriter();
  codec.write(out, ["a", -5]);
  expect(codec.hash(new ByteReader().reset(out.written), out.length)).toBe(31 * (31 + 97) - 5);
});
