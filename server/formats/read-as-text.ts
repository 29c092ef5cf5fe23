import type { ByteSource } from "../../shared/bytes.ts";
import { chunksOf } from "./chunks.ts";
import { containerOf, HEAD_BYTES } from "./container-kind.ts";
import { inFile } from "./damaged-data.ts";
import { readSequenceFile } from "./sequence-file/reader.ts";

/** What `hadoop fs -text` prints. Stopping early reads little more than was used. */
export async function* readAsText(source: ByteSource, path: string): AsyncGenerator<Uint8Array> {
  if (source.length === 0) return;
  const container = containerOf(await source.read(0, Math.min(HEAD_BYTES, source.length)), path);
  if (container.kind === "sequenceFile") return yield* sequenceFileText(source, path);
  if (container.kind === "avro") return yield* avroText(source, path);
  const codec = container.kind === "stream" ? await container.codec?.load() : undefined;
  try {
    yield* codec ? codec.decompress(chunksOf(source)) : chunksOf(source);
  } catch (error) {
    throw inFile(error, path);
  }
}

async function* sequenceFileText(source: ByteSource, path: string): AsyncGenerator<Uint8Array> {
  const whole = { start: 0, length: source.length };
  for await (const batch of readSequenceFile(source, whole, { path, malformed: "replace" })) {
    const { key, value } = batch.header;
    yield Buffer.from(
      batch.records.map(([k, v]) => `${key.print(k)}\t${value.print(v)}\n`).join(""),
    );
  }
}

async function* avroText(source: ByteSource, path: string): AsyncGenerator<Uint8Array> {
  const { openAvro } = await import("./avro/container.ts");
  const { avroPrinter } = await import("./avro/json.ts");
  const file = await openAvro(source, path);
  const print = avroPrinter(file.type);
  for await (const datums of file.blocks(0)) {
    yield Buffer.from(datums.map((datum) => `${print(datum)}\n`).join(""));
  }
}
