import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import seekBzip from "seek-bzip";
import { expect, test } from "vitest";
import { bufferSource } from "../chunks.ts";
import { codecNamed } from "../codecs/index.ts";
import { numberedLines, rangesOf, sequenceFileOf } from "../test-support.ts";
import { isSplittable, lineRanges, readLines } from "./read-lines.ts";

const GBK = Buffer.from("6f6b0ad6d0cec40a", "hex");

async function read(bytes, options = {}, ranges = [{ start: 0, length: bytes.length }]) {
  const records = [];
  for (const range of ranges) {
    for await (const batch of readLines(bufferSource(bytes), range, { path: "/f", ...options })) {
      batch.lines.forEach((line, index) => records.push([batch.offsetOf(index), line]));
    }
  }
  return records;
}

const linesOf = async (...args) => (await read(...args)).map(([, line]) => line);

function expectedRecords(text, delimiter = /(\r\n|\r|\n)/) {
  const parts = text.split(delimiter);
  const records = [];
  for (let index = 0, offset = 0; index < parts.length; index += 2) {
    if (index < parts.length - 1 || parts[index] !== "") records.push([offset, parts[index]]);
    offset += Buffer.byteLength(parts[index] + (parts[index + 1] ?? ""));
  }
  return records;
}

const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { size: "medium" }).map((parts) => parts.join(""));
const splitSize = fc.integer({ min: 1, max: 30 });

test("any splits give each line once, at its offset", () =>
  fc.assert(
    fc.asyncProperty(textOf("a", "字", "😀", "\n", "\r", "\r\n"), splitSize, async (text, size) => {
      const bytes = Buffer.from(text);
      expect(await read(bytes, {}, rangesOf(bytes.length, size))).toEqual(expectedRecords(text));
    }),
  ));

test.each(["|", "<E>", "\n\n", "aba", "。"])("so they do with the delimiter %j", (delimiter) =>
  fc.assert(
    fc.asyncProperty(
      textOf("x", "\n", delimiter, ...delimiter.split("")),
      splitSize,
      async (text, size) => {
        const bytes = Buffer.from(text);
        const pattern = new RegExp(`(${delimiter.replace("|", "\\|")})`);
        expect(await read(bytes, { delimiter }, rangesOf(bytes.length, size))).toEqual(
          expectedRecords(text, pattern),
        );
      },
    ),
  ),
);

test("and with lines that end around the edge of a batch", () => {
  const line = fc.tuple(fc.constantFrom(0, 65_534, 65_535, 65_536, 131_071), textOf("\r", "\n"));
  return fc.assert(
    fc.asyncProperty(
      fc.array(line),
      fc.integer({ min: 65_530, max: 65_540 }),
      async (all, size) => {
        const text = all.map(([length, ends]) => "x".repeat(length) + ends.slice(0, 2)).join("");
        const bytes = Buffer.from(text);
        expect(await read(bytes, {}, rangesOf(bytes.length, size))).toEqual(expectedRecords(text));
      },
    ),
  );
});

test("a line that starts on a boundary belongs to the split before", async () => {
  expect(await linesOf(Buffer.from("ab\ncd\nef"), {}, [{ start: 0, length: 3 }])).toEqual([
    "ab",
    "cd",
  ]);
});

test("bzip2 splits give each line once, wherever blocks end", async () => {
  const codec = await codecNamed("bzip2").load();
  const pieces = fc.array(textOf("a", "字", "\n", "\r"), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(pieces, fc.integer({ min: 3, max: 90 }), async (texts, size) => {
      const bytes = Buffer.concat(texts.map((text) => codec.compressBlock(Buffer.from(text))));
      expect(await linesOf(bytes, { path: "/f.bz2" }, rangesOf(bytes.length, size))).toEqual(
        expectedRecords(texts.join("")).map(([, line]) => line),
      );
    }),
    { numRuns: 40 },
  );
});

test("a bzip2 file from another writer is split, and fails when cut", async () => {
  const bytes = readFileSync("e2e/golden/input-bzip2/input/blocks.txt.bz2");
  const inSplits = (file) => linesOf(file, { path: "/f.bz2" }, rangesOf(file.length, 5000));
  expect((await inSplits(bytes)).join("\n")).toBe(String(seekBzip.decode(bytes)).trimEnd());
  await expect(inSplits(bytes.subarray(0, -3))).rejects.toThrow(/\/f\.bz2.*cut short/);
});

test("a cut gzip file is an error that names it", async () => {
  const bytes = gzipSync(numberedLines(20_000).join("\n"));
  expect(await linesOf(bytes, { path: "/f.gz" })).toEqual(numberedLines(20_000));
  await expect(read(bytes.subarray(0, -20), { path: "/f.gz" })).rejects.toThrow(/f\.gz.*cut short/);
});

test("a byte order mark is dropped, counts in offsets and beats the setting", async () => {
  const bytes = Buffer.from("\uFEFFa\n\uFEFF字");
  expect(await read(bytes, { encoding: "gbk" }, rangesOf(bytes.length, 2))).toEqual([
    [0, "a"],
    [5, "\uFEFF字"],
  ]);
  expect(await read(Buffer.from("\uFEFF"))).toEqual([]);
});

test("UTF-16 is decoded before lines are cut, and never split", async () => {
  const little = Buffer.from("\uFEFF上\r\n不😀", "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()]) {
    expect(await linesOf(bytes)).toEqual(["上", "不😀"]);
    expect(await isSplittable(bufferSource(bytes), { path: "/f" })).toBe(false);
  }
  await expect(read(little.subarray(0, -1))).rejects.toThrow("not valid UTF-16LE");
});

test("undecodable bytes lead to the setting", async () => {
  await expect(read(GBK)).rejects.toThrow(/offset 3 of \/f.*howdah.input.encoding=gb18030/);
  await expect(read(Buffer.from("cafés\n", "latin1"))).rejects.toThrow("=windows-1252");
  await expect(read(GBK, { encoding: "klingon" })).rejects.toThrow("Unknown encoding");
  expect(await linesOf(GBK, { encoding: "GBK" }, rangesOf(GBK.length, 3))).toEqual(["ok", "中文"]);
  expect((await linesOf(GBK, { malformed: "replace" }))[1]).toContain("\uFFFD");
});

test("a file in another format is named for what it is", async () => {
  await expect(read(gzipSync("a"))).rejects.toThrow("Add .gz to its name");
  await expect(read(await sequenceFileOf([["a", -1]]))).rejects.toThrow('input: "sequenceFile"');
  await expect(read(Buffer.from("504b0304ff", "hex"))).rejects.toThrow("zip archive");
});

test("a delimiter is not found inside a GBK character", async () => {
  const options = { path: "/f", encoding: "gbk", delimiter: "|" };
  const bytes = Buffer.from("967c7c61", "hex");
  expect(await linesOf(bytes, options)).toEqual(["東", "a"]);
  expect(await isSplittable(bufferSource(bytes), options)).toBe(false);
});

test("an endless line is refused", async () => {
  const endless = { length: 2 ** 40, read: async (_, length) => new Uint8Array(length) };
  const reading = readLines(endless, { start: 0, length: 2 ** 30 }, { path: "/f" }).next();
  await expect(reading).rejects.toThrow("longer than the limit of 128 MiB");
});

test("line ranges hold N lines each", () =>
  fc.assert(
    fc.asyncProperty(textOf("a", "\n", "\r\n"), fc.integer({ min: 1, max: 4 }), async (text, n) => {
      const bytes = Buffer.from(text);
      const ranges = await lineRanges(bufferSource(bytes), n, { path: "/f" });
      expect(await read(bytes, {}, ranges)).toEqual(expectedRecords(text));
      for (const range of ranges.slice(1, -1))
        expect(await read(bytes, {}, [range])).toHaveLength(n);
    }),
  ));
