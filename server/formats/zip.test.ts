import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { inChunks } from "./test-support.ts";
import { zipped, type ZipEntry } from "./zip.ts";

const unzipped = async (entries: ZipEntry[]) =>
  unzipSync(await buffer(zipped(Readable.from(entries))));

test("another library reads back any content, given whole or in pieces", async () => {
  const file = fc.record({
    bytes: fc.uint8Array({ maxLength: 3000 }),
    piece: fc.option(fc.integer({ min: 100, max: 2000 })),
    level: fc.constantFrom(0, 1),
    modificationTime: fc.oneof(fc.nat(), fc.maxSafeInteger()),
  });
  const property = fc.asyncProperty(fc.array(file, { maxLength: 5 }), async (files) => {
    const entries = files.map(({ bytes, piece, ...rest }, index) => ({
      ...rest,
      name: `西/${index}`,
      content: piece ? inChunks(bytes, piece) : bytes,
    }));
    expect(Object.entries(await unzipped(entries))).toEqual(
      files.map(({ bytes }, index) => [`西/${index}`, bytes]),
    );
  });
  await fc.assert(property, { numRuns: 40 });
});

test("more entries than a plain zip can count are all there", async () => {
  const names = Array.from({ length: 66_000 }, (_, index) => `${index}/`);
  const folders = names.map((name) => ({ name, modificationTime: 0, level: 0 }));
  expect(Object.keys(await unzipped(folders)).join()).toBe(names.join());
});
