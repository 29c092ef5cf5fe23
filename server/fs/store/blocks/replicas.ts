import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { ByteSource } from "../../../../shared/bytes.ts";
import { isErrorKind } from "../../../../shared/errors.ts";
import type { Block } from "./block-map.ts";
import { BlockReader, type LocatedBlock } from "./block-reader.ts";
import { replicaFile, type Volume } from "./volumes.ts";

const READ_BYTES = 2 ** 20;

export async function readInto(
  file: string,
  target: Uint8Array,
  position: number,
): Promise<number> {
  const handle = await open(file, "r");
  try {
    return (await handle.read(target, 0, target.length, position)).bytesRead;
  } finally {
    await handle.close();
  }
}

/** The bytes from `start` up to `end`. Each piece is read while the last is being used. */
export async function* piecesOf(
  source: ByteSource,
  start: number,
  end: number,
): AsyncGenerator<Uint8Array> {
  const readAt = (at: number): Promise<Uint8Array> =>
    source.read(at, Math.min(end - at, READ_BYTES - (at % READ_BYTES)));
  let next = readAt(start);
  for (let at = start; at < end;) {
    const piece = await next;
    at += piece.length;
    next = readAt(at);
    next.catch(() => {});
    yield piece;
  }
}

/** A block's verified bytes, with no report to the healer. */
export function bytesOf(block: LocatedBlock): AsyncGenerator<Uint8Array> {
  const file = { path: "", length: block.length, blocks: [{ ...block, position: 0 }] };
  return piecesOf(new BlockReader(file, { readInto, onSuspect() {} }), 0, block.length);
}

/** Reads the whole of one replica. */
export async function inspectReplica(
  block: Block,
  volume: Volume | undefined,
): Promise<"good" | "corrupt" | "missing"> {
  const file = volume && replicaFile(volume, block.id);
  if (!file || !existsSync(file)) return "missing";
  try {
    await finished(
      Readable.from(bytesOf({ ...block, replicas: [{ volume: volume.id, file }] })).resume(),
    );
    return "good";
  } catch (error) {
    if (isErrorKind(error, "corruptData")) return "corrupt";
    throw error;
  }
}
