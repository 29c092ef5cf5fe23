import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { bufferSource } from "../../server/formats/chunks.ts";
import { CODECS } from "../../server/formats/codecs/index.ts";
import { readAsText } from "../../server/formats/read-as-text.ts";
import { readSequenceFile } from "../../server/formats/sequence-file/index.ts";
import { numberedLines, rangesOf, sequenceFileOf } from "../../server/formats/test-support.ts";
import { readLines } from "../../server/formats/text/read-lines.ts";
import { packagePath } from "../../server/package-root.ts";
import type { ByteSource } from "../../shared/bytes.ts";
import { removeFolder, temporaryFolder } from "../support/howdah.ts";
import { runJava } from "./tools.ts";

const SPLIT_SIZE = 50_000;
const LINES = numberedLines(100_000);
const TEXT = Buffer.from(`${LINES.join("\n")}\n`);
const OTHERS_FILES = [
  "e2e/golden/input-bzip2/input/streams.txt.bz2",
  "server/formats/preview/fixtures/orders.avro",
];

/** Hadoop and Howdah each write files. Both must print all of them, and split them, the same way. */
export async function check(): Promise<void> {
  const scratch = temporaryFolder();
  const files = path.join(scratch, "files");
  const results = path.join(scratch, "results");
  const hadoops = (name: string): string => readFileSync(path.join(results, name), "utf8");
  try {
    for (const folder of [files, results]) mkdirSync(folder);
    for (const [name, bytes] of await howdahFiles())
      writeFileSync(path.join(files, `howdah-${name}`), bytes);
    for (const file of OTHERS_FILES)
      copyFileSync(packagePath(file), path.join(files, path.basename(file)));
    runJava("Formats.java", files, results, String(SPLIT_SIZE));

    const names = readdirSync(files);
    for (const name of names) {
      const source = bufferSource(readFileSync(path.join(files, name)));
      const printed = hadoops(`${name}.text`);
      expectSameLines(name, String(await buffer(readAsText(source, name))), printed);
      if (name.startsWith("howdah-part")) expectSameLines(name, String(TEXT), printed);
      if (!/\.(seq|bz2|txt)$/.test(name)) continue;
      expectSameLines(`splits of ${name}`, await splitsOf(source, name), hadoops(`${name}.splits`));
    }
    console.log(`Hadoop and Howdah agree on ${names.length} files`);
  } finally {
    removeFolder(scratch);
  }
}

async function howdahFiles(): Promise<Map<string, Uint8Array>> {
  const records = LINES.map((line, index) => [line, index * 1e10] as const);
  const files = new Map<string, Uint8Array>([
    ["part.txt", TEXT],
    ["NONE.seq", await sequenceFileOf(records)],
    ["double.seq", await sequenceFileOf([[-1, 1e7]], { keyClass: "int", valueClass: "double" })],
    [
      "bytes.seq",
      await sequenceFileOf([[true, TEXT.subarray(0, 9)]], {
        keyClass: "boolean",
        valueClass: "bytes",
      }),
    ],
  ]);
  // Hadoop's Zstandard needs its native library, which its jars do not carry.
  for (const { name: codec, extension, load } of CODECS.filter(({ name }) => name !== "zstd")) {
    files.set(`part${extension}`, (await load()).compressBlock(TEXT));
    files.set(`empty${extension}`, (await load()).compressBlock(new Uint8Array(0)));
    for (const compression of ["RECORD", "BLOCK"] as const) {
      const some = compression === "RECORD" ? records.slice(0, 100) : records;
      const keysOnly = ["a", ""].map((key) => [key, null] as const);
      files.set(`${codec}-${compression}.seq`, await sequenceFileOf(some, { codec, compression }));
      files.set(
        `${codec}-null-${compression}.seq`,
        await sequenceFileOf(keysOnly, { codec, compression, valueClass: "null" }),
      );
    }
  }
  return files;
}

/** A line for each split: its number of records, and for text the offset of its last. */
async function splitsOf(source: ByteSource, name: string): Promise<string> {
  const read = name.endsWith(".seq") ? readSequenceFile : readLines;
  let report = "";
  for (const range of rangesOf(source.length, SPLIT_SIZE)) {
    let count = 0;
    let offset = "";
    for await (const batch of read(source, range, { path: name })) {
      count += ("lines" in batch ? batch.lines : batch.records).length;
      if ("lines" in batch) offset = String(batch.offsetOf(batch.lines.length - 1));
    }
    report += `${count} ${offset}\n`;
  }
  return report;
}

function expectSameLines(what: string, ours: string, theirs: string): void {
  const [ourLines, theirLines] = [ours, theirs].map((text) => text.split("\n"));
  for (let index = 0; index < Math.max(ourLines.length, theirLines.length); index++) {
    if (ourLines[index] === theirLines[index]) continue;
    assert.fail(
      `${what}, line ${index + 1}: Howdah has ${ourLines[index]}, Hadoop ${theirLines[index]}`,
    );
  }
}
