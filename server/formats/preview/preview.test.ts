import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bufferSource } from "../chunks.ts";
import { codecNamed, CODECS } from "../codecs/index.ts";
import { avroFileOf, numberedLines, sequenceFileOf } from "../test-support.ts";
import { previewOf } from "./preview.ts";

const preview = (bytes, path, options = {}) =>
  previewOf(bufferSource(typeof bytes === "string" ? Buffer.from(bytes) : bytes), path, options);

async function forwards(bytes, path) {
  const pages = [await preview(bytes, path)];
  for (let { extent } = pages[0]; !extent.atEnd; { extent } = pages.at(-1)) {
    pages.push(await preview(bytes, path, { offset: extent.end }));
  }
  return pages.map((page) => page.content);
}

async function backwards(bytes, path) {
  const pages = [await preview(bytes, path, { before: "end" })];
  while (pages[0].extent.start > 0) {
    pages.unshift(await preview(bytes, path, { before: pages[0].extent.start }));
  }
  return pages.map((page) => page.content);
}

const LINES = `${numberedLines(5000).join("\n")}\n`;

test.each([forwards, backwards])("paging %o shows all of any text once", (walk) => {
  const run = fc.tuple(fc.constantFrom("a", "字", "😀", "ab\n", "é\r\n", "\r"), fc.nat(40_000));
  return fc.assert(
    fc.asyncProperty(fc.array(run, { maxLength: 4 }), fc.boolean(), async (runs, wide) => {
      const text = `x${runs.map(([part, n]) => part.repeat(/\s/.test(part) ? n >> 4 : n)).join("")}`;
      const bytes = wide ? Buffer.from(`\uFEFF${text}`, "utf16le") : Buffer.from(text);
      const shown = (await walk(bytes, "/f.txt")).map((page) => page.text).join("");
      expect(shown === text).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test("an offset shows its whole line, and one past the end shows the tail", async () => {
  const offset = Buffer.from(LINES).indexOf("\n3000 ") + 3;
  expect((await preview(LINES, "/f", { offset })).content.text).toMatch(/^3000 行/);
  expect((await preview(LINES, "/f", { offset: 1e12 })).content.text).toMatch(/\n4999 行 \w+\n$/);
});

test("a page of a huge file reads little of it", async () => {
  let read = 0;
  const source = {
    length: 5e12,
    read: async (_, length) => ((read += length), Buffer.alloc(length, "line\n")),
  };
  expect((await previewOf(source, "/f", { before: "end" })).extent.end).toBe(5e12);
  expect(read).toBeLessThan(200_000);
});

test.each(CODECS)("$name reads as text, from either end", async ({ load, extension, name }) => {
  const bytes = (await load()).compressBlock(Buffer.from(LINES));
  const path = `/part-r-00000${extension}`;
  expect((await preview(bytes, path)).format).toEqual(["Text", name]);
  for (const walk of [forwards, backwards]) {
    expect((await walk(bytes, path)).map((page) => page.text).join("")).toBe(LINES);
  }
});

test("the tail of a large bzip2 file is read from its last blocks", async () => {
  const codec = await codecNamed("bzip2").load();
  const block = codec.compressBlock(
    Buffer.from(randomBytes(200_000).toString("hex").replaceAll("0", "\n")),
  );
  const bytes = Buffer.concat([
    ...Array(10).fill(block),
    codec.compressBlock(Buffer.from("\nend")),
  ]);
  const { content, extent } = await preview(bytes, "/f.bz2", { before: "end" });
  expect(content.text).toMatch(/\nend$/);
  expect(extent.origin).toBeGreaterThan(0);
});

test("a cut gzip file shows what could be read, and says so", async () => {
  const { content, problem } = await preview(gzipSync(LINES).subarray(0, 2000), "/f.gz");
  expect(content.text.length).toBeGreaterThan(2000);
  expect(problem).toContain("cut short");
});

test("what cannot be decoded is shown in hex, with the reason", async () => {
  const { content, problem } = await preview("not gzip", "/f.gz");
  expect(content).toEqual({ view: "hex", hex: Buffer.from("not gzip").toString("hex") });
  expect(problem).toContain("corrupt");
});

test.each([
  ["commas", 'city,n\n"北京, 中国",1\n'],
  ["semicolons and CRLF", "city;n\r\n北京, 中国;1\r\n"],
  ["tabs and a byte order mark", "\uFEFFcity\tn\n北京, 中国\t1"],
  ["a title and empty rows", 'Sales,\n,\n\ncity,n\n"北京, 中国",1\n\n,\n'],
  ["a space after each separator", 'city, n\n"北京, 中国", "1"\n'],
  ["Excel's sep line", "sep=;\ncity;n\n北京, 中国;1\n"],
  ["UTF-16", Buffer.from("\uFEFFcity\tn\r\n北京, 中国\t1\r\n", "utf16le")],
])("a CSV file with %s gives the same table", async (_, text) => {
  expect((await preview(text, "/F.CSV")).content).toMatchObject({
    columns: [{ name: "city" }, { name: "n" }],
    rows: [["北京, 中国", "1"]],
  });
});

test.each([
  ["a comma in its title", "Sales, May\na,b,c,d\n1,2,3,4\n", "a b c d", ["1", "2", "3", "4"]],
  ["an unnamed first column", ",city\nnorth,Oslo\n", "1 city", ["north", "Oslo"]],
  ["decimal commas and no header", "Oslo;12,5\n", "1 2", ["Oslo", "12,5"]],
])("a CSV file with %s is cut where its cells end", async (_, text, names, row) => {
  const { columns, rows } = (await preview(text, "/f.csv")).content;
  expect([columns.map(({ name }) => name).join(" "), rows]).toEqual([names, [row]]);
});

test("CSV pages keep the header and never cut a quoted field", async () => {
  const rows = numberedLines(700).map((line) => [line, 'one\n"two"\nthree']);
  const csv = `id,note\n${rows.map(([id]) => `${id},"one\n""two""\nthree"\n`).join("")}`;
  for (const walk of [forwards, backwards]) {
    const pages = await walk(csv, "/f.csv");
    expect(pages.flatMap((page) => page.rows)).toEqual(rows);
    expect(pages.at(-1).columns).toEqual([{ name: "id" }, { name: "note" }]);
  }
});

test("a table is cut to 300 columns and 1,000 characters in a cell, and says so", async () => {
  const row = ["1".repeat(1000), "2".repeat(1001), ...Array(299).fill("3")].join();
  const { columns, rows } = (await preview(`${row}\n`, "/f.csv")).content;
  expect(columns.slice(299)).toEqual([{ name: "300" }, { name: "… and 1 more" }]);
  expect(rows[0].slice(0, 2)).toEqual(["1".repeat(1000), `${"2".repeat(1000)}…`]);
});

test("noise opens in hex, and text with a stray NUL does not", async () => {
  const noise = gzipSync(LINES).subarray(100);
  expect((await preview(noise, "/f")).content.view).toBe("hex");
  expect((await preview(`\0${LINES}`, "/f")).content.view).toBe("text");
});

test("JSON is indented with its numbers untouched", async () => {
  const { content } = await preview('{"id":12345678901234567890}', "/f.json");
  expect(content.text).toBe('{\n  "id": 12345678901234567890\n}');
  const deep = "[".repeat(60_000);
  expect((await preview(deep, "/f.json")).content.text).toBe(deep);
});

test("bytes that do not decode suggest an encoding", async () => {
  const gbk = Buffer.from("d6d0cec4", "hex");
  expect((await preview(gbk, "/f")).likelyEncoding).toBe("gb18030");
  expect((await preview(gbk, "/f", { encoding: "gb18030" })).content.text).toBe("中文");
});

test("SequenceFile and Avro rows are paged from either end", async () => {
  const rows = numberedLines(900).map((line, index) => [line, String(index)]);
  const fields = ["a", "b"].map((name) => ({ name, type: "string" }));
  const files = [
    await sequenceFileOf(rows, { valueClass: "text", compression: "BLOCK" }),
    await avroFileOf(
      { type: "record", name: "R", fields },
      rows.map(([a, b]) => ({ a, b })),
      "deflate",
    ),
  ];
  for (const walk of [forwards, backwards]) {
    for (const file of files)
      expect((await walk(file, "/f")).flatMap((page) => page.rows)).toEqual(rows);
  }
});

test("a large SequenceFile is entered midway", async () => {
  const file = await sequenceFileOf(numberedLines(80_000).map((line, index) => [line, index]));
  const middle = await preview(file, "/f", { origin: file.length >> 1 });
  expect(Number(middle.content.rows[0][1]) / 80_000).toBeCloseTo(0.5, 1);
  expect((await preview(file, "/f", { before: "end" })).content.rows.at(-1)[1]).toBe("79999");
});

// Both files were written by other libraries: see fixtures/make-orders.py.
test.each(["orders.parquet", "orders.avro"])("%s shows exact values", async (name) => {
  const file = readFileSync(new URL(`fixtures/${name}`, import.meta.url));
  const { content } = await preview(file, name);
  expect(content.rows.slice(0, 2)).toEqual([
    [
      "9223372036854775807",
      "北京",
      "-12345678901234567.89",
      "2024-02-29",
      "2024-02-29 12:00:00.000001",
      '["a","b"]',
      "0.1",
    ],
    ["1", null, "0.05", null, null, "[]", "1.0"],
  ]);
  for (const offset of [69, 70, 159, 250]) {
    const ids = (await preview(file, name, { offset })).content.rows.map(([id]) => Number(id));
    expect(ids).toEqual(
      Array.from({ length: Math.min(200, 300 - offset) }, (_, row) => offset + row),
    );
  }
  expect((await preview(file.subarray(0, -9), name, { before: "end" })).problem).toContain(
    "cut short",
  );
});
