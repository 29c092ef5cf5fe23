import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HowdahError } from "../../shared/errors.ts";
import { bufferSource } from "./chunks.ts";
import { CODECS } from "./codecs/index.ts";
import { readAsText } from "./read-as-text.ts";
import { avroFileOf, sequenceFileOf } from "./test-support.ts";

const textOf = async (bytes, path = "/f") =>
  String(await buffer(readAsText(bufferSource(bytes), path)));

const SCHEMA = {
  type: "record",
  name: "Reading",
  fields: [
    { name: "id", type: "long" },
    { name: "note", type: ["null", "string"] },
    { name: "values", type: { type: "array", items: "double" } },
    { name: "big", type: ["null", { type: "long", logicalType: "timestamp-micros" }] },
  ],
};
const READINGS = [
  { id: 1, note: "温度", values: [1, 2.5], big: 7 },
  { id: -2, note: null, values: [], big: null },
];

test.each(CODECS)("decompresses $name by its extension", async ({ load, extension }) => {
  const bytes = (await load()).compressBlock(Buffer.from("a\n"));
  expect(await textOf(bytes, `/f${extension}`)).toBe("a\n");
  await expect(textOf(bytes.subarray(0, -1), `/f${extension}`)).rejects.toThrow(`/f${extension}`);
});

test("knows gzip by its content, and passes other files through", async () => {
  expect(await textOf(gzipSync("a"))).toBe("a");
  expect(await textOf(Buffer.from("SEQUENCE Object"))).toBe("SEQUENCE Object");
});

test("prints a SequenceFile as Java does", async () => {
  const doubles = await sequenceFileOf([[null, 1e7]], { keyClass: "null", valueClass: "double" });
  expect(await textOf(doubles)).toBe("(null)\t1.0E7\n");
  const bytes = await sequenceFileOf([["k", Uint8Array.of(1, 171)]], { valueClass: "bytes" });
  expect(await textOf(bytes)).toBe("k\t01 ab\n");
});

test.each(["null", "deflate"])("prints Avro with the %s codec as JSON", async (codec) => {
  expect(await textOf(await avroFileOf(SCHEMA, READINGS, codec))).toBe(
    '{"id":1,"note":{"string":"温度"},"values":[1.0,2.5],"big":{"long":7}}\n' +
      '{"id":-2,"note":null,"values":[],"big":null}\n',
  );
});

test("keeps Avro's longs exact, however they are declared", async () => {
  for (const schema of ["long", { type: "long", logicalType: "timestamp-nanos" }]) {
    const file = await avroFileOf(schema, [1]);
    const mark = file.subarray(-16);
    const block = Buffer.from("0214feffffffffffffffff01", "hex");
    expect(await textOf(Buffer.concat([file, block, mark]))).toBe("1\n9223372036854775807\n");
  }
});

test("damaged Avro gives an error or every record", async () => {
  const file = await avroFileOf(SCHEMA, [...READINGS, ...READINGS]);
  await expect(textOf(file.subarray(0, -1))).rejects.toThrow("cut short");
  const damage = fc.tuple(fc.integer({ min: 4, max: file.length - 5 }), fc.nat(255), fc.nat(5));
  await fc.assert(
    fc.asyncProperty(damage, async ([at, byte, count]) => {
      const result = await textOf(Buffer.from(file).fill(byte, at, at + count)).catch(
        (error) => error,
      );
      expect(result instanceof HowdahError || result.split("\n").length === 5).toBe(true);
    }),
    { numRuns: 500 },
  );
});
