import { randomBytes } from "node:crypto";
import { gunzipSync, gzipSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import seekBzip from "seek-bzip";
import { describe, expect, test } from "vitest";
import { DamagedData } from "../damaged-data.ts";
import { collect, inChunks, numberedLines, written } from "../test-support.ts";
import { codecForPath, codecNamed, CODECS } from "./index.ts";

const text = Buffer.from(numberedLines(130_000).join("\n"));
const short = text.subarray(0, 3000);

function compressed(codec, bytes, writeSize = 70_001) {
  return written((sink) => {
    const stream = codec.compressor(sink);
    for (let at = 0; at < bytes.length; at += writeSize) {
      stream.write(bytes.subarray(at, at + writeSize));
    }
    stream.end();
  });
}

async function decompressed(codec, bytes, chunkSize = 50_000) {
  return Buffer.concat(await collect(codec.decompress(inChunks(bytes, chunkSize))));
}

describe.each(CODECS)("$name", ({ name, load }) => {
  test("gives back any bytes, however they are chunked", async () => {
    const codec = await load();
    await fc.assert(
      fc.asyncProperty(fc.uint8Array(), fc.integer({ min: 1, max: 40 }), async (bytes, size) => {
        const original = Buffer.from(bytes);
        expect(await decompressed(codec, compressed(codec, bytes, size), size)).toEqual(original);
        expect(Buffer.from(codec.decompressBlock(codec.compressBlock(bytes)))).toEqual(original);
      }),
      { numRuns: 40 },
    );
  });

  test("handles text, noise and long runs over several blocks", async () => {
    const codec = await load();
    const bytes = Buffer.concat([text, randomBytes(300_000), Buffer.alloc(1_000_000)]);
    expect((await decompressed(codec, compressed(codec, bytes))).equals(bytes)).toBe(true);
  });

  test("reads streams that were joined with cat", async () => {
    const codec = await load();
    const joined = Buffer.concat(
      ["a", "", "b"].map((part) => compressed(codec, Buffer.from(part))),
    );
    for (const size of [1, 1000])
      expect(String(await decompressed(codec, joined, size))).toBe("ab");
  });

  test("refuses a stream that is cut anywhere", async () => {
    const codec = await load();
    const whole = compressed(codec, short.subarray(0, 200));
    for (let length = 1; length < whole.length; length++) {
      const cut = whole.subarray(0, length);
      await expect(decompressed(codec, cut)).rejects.toMatchObject({ truncated: true });
      expect(() => codec.decompressBlock(cut)).toThrow(DamagedData);
    }
  });

  test("refuses what follows the stream", async () => {
    const codec = await load();
    const bytes = Buffer.concat([compressed(codec, short), Buffer.from("\0 and then some")]);
    await expect(decompressed(codec, bytes)).rejects.toThrow(DamagedData);
  });

  test("never gives a short result for a damaged byte", async () => {
    const codec = await load();
    const whole = compressed(codec, short);
    const checksummed = ["gzip", "deflate", "bzip2"].includes(name);
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(7), async (at, bit) => {
        const bytes = Buffer.from(whole);
        bytes[at] ^= 1 << bit;
        const result = await decompressed(codec, bytes).catch((error) => error);
        const whollyRead = checksummed ? short.equals.bind(short) : (out) => out.length === 3000;
        expect(result instanceof DamagedData || whollyRead(result)).toBe(true);
      }),
    );
  });
});

test("other decoders read what is written as a single stream", async () => {
  const write = async (name) => compressed(await codecNamed(name).load(), text);
  expect(gunzipSync(await write("gzip")).equals(text)).toBe(true);
  expect(inflateSync(await write("deflate")).equals(text)).toBe(true);
  expect(seekBzip.decode(await write("bzip2")).equals(text)).toBe(true);
});

test("a cut gzip file first gives all that it holds", async () => {
  const parts = [];
  const reading = (async () => {
    const codec = await codecNamed("gzip").load();
    for await (const part of codec.decompress(inChunks(gzipSync(text).subarray(0, -4), 1e6))) {
      parts.push(part);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  })();
  await expect(reading).rejects.toThrow("cut short");
  expect(Buffer.concat(parts).length).toBe(text.length);
});

test("loading a codec leaves the process as it was", async () => {
  await Promise.all(CODECS.map((codec) => codec.load()));
  expect("require" in globalThis).toBe(false);
  expect(process.listeners("uncaughtException").join()).not.toContain("throw ex");
});

test("codecs are found by path, class and alias", () => {
  expect(codecForPath("/a/B.TXT.GZ")?.name).toBe("gzip");
  expect(codecForPath("/a.gz/b")).toBeUndefined();
  const names = ["org.apache.hadoop.io.compress.DeflateCodec", "default", "ZStandard", "bz2"];
  expect(names.map((name) => codecNamed(name).name)).toEqual([
    "deflate",
    "deflate",
    "zstd",
    "bzip2",
  ]);
  expect(() => codecNamed("com.hadoop.compression.lzo.LzoCodec")).toThrow("gzip, deflate, bzip2");
});
