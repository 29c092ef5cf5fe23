import { type Codec, codecForPath, codecNamed } from "./codecs/index.ts";
import { isSequenceFile } from "./sequence-file/header.ts";

export const HEAD_BYTES = 8;

export type Container =
  | { readonly kind: "sequenceFile" | "avro" | "parquet" }
  | { readonly kind: "stream"; readonly codec: Codec | undefined };

/** As `hadoop fs -text` decides: by the first bytes, and failing that by the name. */
export function containerOf(head: Uint8Array, path: string): Container {
  const start = Buffer.from(head.subarray(0, HEAD_BYTES)).toString("latin1");
  if (isSequenceFile(head)) return { kind: "sequenceFile" };
  if (start.startsWith("Obj\x01")) return { kind: "avro" };
  if (start.startsWith("PAR1\x15")) return { kind: "parquet" };
  const codec = start.startsWith("\x1f\x8b") ? codecNamed("gzip") : codecForPath(path);
  return { kind: "stream", codec: head.length > 0 ? codec : undefined };
}
