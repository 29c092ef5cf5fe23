import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import type { ByteSource } from "../../../../shared/bytes.ts";
import { isErrorKind } from "../../../../shared/errors.ts";
import { pacer } from "../../pacer.ts";
import type { Block } from "./block-map.ts";
import { BlockReader, type LocatedBlock } from "./block-reader.ts";
import { readInto } from "./replica-io.ts";
import { replicaFile, type Volume } from "./volumes.ts";

const READ_BYTES = 2 ** 20;

/** The bytes from `start` up to `end`. Each piece is read while the last is being used. */
export function piecesOf(source: ByteSource, start: number, end: number): Readable {
  let at = start;
  // Tiny blocks are read on the spot, so a file of them would never give other requests a turn.
  const pace = pacer();
  const next = async (): Promise<Uint8Array> => {
    if (at > start) await pace();
    const piece = await source.read(at, Math.min(end - at, READ_BYTES - (at % READ_BYTES)));
    at += piece.length;
    return piece;
  };
  return new Readable({
    read() {
      if (at === end) return void this.push(null);
      next().then(
        (piece) => this.push(piece),
        (error: Error) => this.destroy(error),
      );
    },
  });
}

/** A block's verified bytes, with no report to the healer. */
export function bytesOf(block: LocatedBlock): Readable {
  return piecesOf(readerOf(block), 0, block.length);
}

/** What can be said of a replica without reading it. */
export function isMissing({ id }: Pick<Block, "id">, volume: Volume | undefined): boolean {
  return !volume || !existsSync(replicaFile(volume, id));
}

/** Reads the whole of one replica. */
export async function inspectReplica(
  block: Block,
  volume: Volume | undefined,
): Promise<"good" | "corrupt" | "missing"> {
  const replicas = volume ? [{ volume: volume.id, file: replicaFile(volume, block.id) }] : [];
  const reader = readerOf({ ...block, replicas });
  try {
    for (let at = 0; at < block.length; at += READ_BYTES) await reader.read(at, READ_BYTES);
    return "good";
  } catch (error) {
    if (!isErrorKind(error, "corruptData")) throw error;
    return isMissing(block, volume) ? "missing" : "corrupt";
  }
}

function readerOf(block: LocatedBlock): BlockReader {
  const file = { path: "", length: block.length, blocks: [{ ...block, position: 0 }] };
  return new BlockReader(file, { readInto, onSuspect() {} });
}
