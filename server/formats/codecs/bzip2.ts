import BZip2 from "bzip2-wasm";
import type { ByteSink, ByteSource } from "../../../shared/bytes.ts";
import { messageOf } from "../../../shared/errors.ts";
import { chunksOf } from "../chunks.ts";
import { corrupt } from "../damaged-data.ts";
import { BitWriter } from "./bits.ts";
import {
  asStream,
  BlockFinder,
  type Bzip2Block,
  endStream,
  STREAM_HEADER,
} from "./bzip2-blocks.ts";
import { codecFrom, type Compressor, type Decoder, inPieces, type LoadedCodec } from "./codec.ts";
import { leavingNoTrace } from "./leaving-no-trace.ts";

/** What a block usually decodes to, and the most that long runs of one byte can make of it. */
const CAPACITIES = [2 * 1024 * 1024, 46_000_000];
const PIECE_BYTES = 890_000;

const library = new BZip2();
await leavingNoTrace(() => library.init());

export const bzip2: LoadedCodec = codecFrom("bzip2", createDecoder, compressor);

/** The blocks whose marks begin at or after `start`. Decoding is left to the caller. */
export async function* blocksFrom(source: ByteSource, start: number): AsyncGenerator<Bzip2Block> {
  const finder = new BlockFinder(start);
  for await (const chunk of chunksOf(source, start, start)) yield* finder.push(chunk);
  finder.end();
}

export function decodeBlock(block: Bzip2Block): Uint8Array {
  const stream = asStream(block);
  for (const capacity of CAPACITIES) {
    try {
      return library.decompress(stream, capacity);
    } catch (error) {
      if (!messageOf(error).startsWith("BZ_OUTBUFF_FULL")) break;
    }
  }
  throw corrupt("bzip2", `the block at byte ${block.position} does not decode`);
}

function createDecoder(): Decoder {
  const finder = new BlockFinder(0);
  return {
    *push(chunk) {
      for (const block of finder.push(chunk)) yield decodeBlock(block);
    },
    end: () => finder.end(),
  };
}

/** The library makes a stream of each piece. Some readers stop after one, so blocks are rejoined. */
function compressor(sink: ByteSink): Compressor {
  const writer = new BitWriter();
  let crc = 0;
  writer.append(STREAM_HEADER);
  return inPieces(PIECE_BYTES, (piece, last) => {
    const level = Math.min(9, Math.floor(piece.length / 100_000) + 1);
    const stream = library.compress(piece, level, Math.ceil(piece.length * 1.01) + 600);
    for (const block of new BlockFinder(0).push(stream)) {
      writer.append(block.bytes, block.fromBit, block.toBit);
      crc = ((crc << 1) | (crc >>> 31)) ^ block.crc;
    }
    if (last) endStream(writer, crc);
    sink.write(writer.take());
  });
}
