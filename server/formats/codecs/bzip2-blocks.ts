import { corrupt, cutShort } from "../damaged-data.ts";
import { BitWriter, readBits } from "./bits.ts";

// A file is one or more streams. Only a stream's start is aligned to a byte.
//
//     stream = "BZh" level, block..., END_MARK, CRC of the stream, padding
//     block  = BLOCK_MARK, CRC of the block, data
export const STREAM_HEADER = Buffer.from("BZh9");
const BLOCK_MARK = Buffer.from("314159265359", "hex");
const END_MARK = Buffer.from("177245385090", "hex");
const MARK_BITS = 48;
const CRC_BITS = 32;
/** 900,000 symbols of at most 20 bits, and their tables. */
const MAX_BLOCK_BITS = 20_000_000;

/** The values that the first two whole bytes of a mark can have, at each of the eight shifts. */
const MAY_BE_MARK = new Uint8Array(2 ** 16);
for (const mark of [BLOCK_MARK, END_MARK]) {
  for (let shift = 1; shift <= 8; shift++) MAY_BE_MARK[readBits(mark, shift, 16)] = 1;
}

export interface Bzip2Block {
  /** The byte of the file in which the block's mark begins. */
  readonly position: number;
  readonly crc: number;
  readonly bytes: Uint8Array;
  readonly fromBit: number;
  readonly toBit: number;
}

export function endStream(writer: BitWriter, crc: number): void {
  writer.append(END_MARK);
  writer.append(Uint8Array.of(crc >>> 24, crc >>> 16, crc >>> 8, crc));
  writer.padToByte();
}

/** The block as a stream of its own, which is all that libbz2 can decode. */
export function asStream(block: Bzip2Block): Uint8Array {
  const writer = new BitWriter();
  writer.append(STREAM_HEADER);
  writer.append(block.bytes, block.fromBit, block.toBit);
  endStream(writer, block.crc);
  return writer.take();
}

/** Finds the blocks in bytes that start anywhere in a file, and checks all that lies between them. */
export class BlockFinder {
  #bytes: Uint8Array = new Uint8Array(0);
  /** Where `#bytes` starts in the file. */
  #position: number;
  #state: "seeking" | "header" | "mark" | "block";
  #bit = 0;
  #searchedTo = 0;

  constructor(position: number) {
    this.#position = position;
    this.#state = position === 0 ? "header" : "seeking";
  }

  *push(chunk: Uint8Array): Generator<Bzip2Block> {
    const done = Math.floor(this.#bit / 8);
    this.#bytes = Buffer.concat([this.#bytes.subarray(done), chunk]);
    this.#position += done;
    this.#bit -= done * 8;
    this.#searchedTo -= done * 8;
    const bytes = this.#bytes;
    for (;;) {
      const available = bytes.length * 8 - this.#bit;
      if (this.#state === "header") {
        if (available < 32) return;
        this.#readHeader();
      } else if (this.#state === "mark") {
        if (available < MARK_BITS + CRC_BITS) return;
        this.#readMark();
      } else {
        const fromBit = this.#bit;
        const toBit = this.#findMark();
        if (toBit === undefined) return;
        if (this.#state === "block") {
          const position = this.#position + Math.floor(fromBit / 8);
          const crc = readBits(bytes, fromBit + MARK_BITS, CRC_BITS);
          yield { position, crc, bytes, fromBit, toBit };
        }
        this.#bit = toBit;
        this.#state = "mark";
      }
    }
  }

  end(): void {
    if (this.#state === "seeking") return;
    const betweenStreams = this.#state === "header" && this.#bit === this.#bytes.length * 8;
    if (!betweenStreams || this.#position + this.#bit === 0) throw cutShort("bzip2");
  }

  #readHeader(): void {
    const at = this.#bit / 8;
    if (!/^BZh[1-9]$/.test(String.fromCharCode(...this.#bytes.subarray(at, at + 4)))) {
      throw corrupt("bzip2", `no stream header at byte ${this.#position + at}`);
    }
    this.#bit += 32;
    this.#state = "mark";
  }

  #readMark(): void {
    if (this.#isAt(BLOCK_MARK, this.#bit)) {
      this.#searchedTo = this.#bit + MARK_BITS;
      this.#state = "block";
    } else if (this.#isAt(END_MARK, this.#bit)) {
      this.#bit = Math.ceil((this.#bit + MARK_BITS + CRC_BITS) / 8) * 8;
      this.#state = "header";
    } else throw corrupt("bzip2", "a block's mark is missing");
  }

  #findMark(): number | undefined {
    const bytes = this.#bytes;
    const last = bytes.length * 8 - MARK_BITS;
    for (let at = Math.floor(this.#searchedTo / 8); at * 8 <= last; at++) {
      if (MAY_BE_MARK[(bytes[at + 1] << 8) | bytes[at + 2]] === 0) continue;
      for (let bit = Math.max(at * 8, this.#searchedTo); bit < at * 8 + 8 && bit <= last; bit++) {
        if (this.#isAt(BLOCK_MARK, bit) || this.#isAt(END_MARK, bit)) return bit;
      }
    }
    this.#searchedTo = Math.max(this.#searchedTo, last + 1);
    if (this.#searchedTo - this.#bit > MAX_BLOCK_BITS) throw corrupt("bzip2", "a block has no end");
    return undefined;
  }

  #isAt(mark: Uint8Array, bit: number): boolean {
    return (
      readBits(this.#bytes, bit, 24) === readBits(mark, 0, 24) &&
      readBits(this.#bytes, bit + 24, 24) === readBits(mark, 24, 24)
    );
  }
}
