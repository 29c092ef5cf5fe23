import type { ChunkReader } from "./chunks.ts";
import { cutShort, DamagedData, MAX_BLOCK_BYTES, tooLarge } from "./damaged-data.ts";

class OutOfBytes extends DamagedData {
  readonly needed: number;

  constructor(needed: number) {
    super("a length in the data is wrong");
    this.needed = needed;
  }
}

export function narrowLong(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** Java's DataInput over a buffer, with Hadoop's variable-length numbers. */
export class DataInput {
  readonly bytes: Buffer;
  position = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  /** Moves on by `length` bytes, and gives the position before. */
  advance(length: number): number {
    const start = this.position;
    if (length < 0) throw new DamagedData("a length in the data is negative");
    if (start + length > this.bytes.length) throw new OutOfBytes(start + length);
    this.position += length;
    return start;
  }

  take(length: number): Buffer {
    return this.bytes.subarray(this.advance(length), this.position);
  }

  byte(): number {
    return this.bytes.readInt8(this.advance(1));
  }

  int(): number {
    return this.bytes.readInt32BE(this.advance(4));
  }

  long(): number | bigint {
    const at = this.advance(8);
    const value = this.bytes.readInt32BE(at) * 2 ** 32 + this.bytes.readUInt32BE(at + 4);
    return Number.isSafeInteger(value) ? value : this.bytes.readBigInt64BE(at);
  }

  /** One byte from -112 to 127; otherwise the first gives the sign and how many follow. */
  vlong(): number | bigint {
    const first = this.byte();
    if (first >= -112) return first;
    const negative = first < -120;
    const count = (negative ? -120 : -112) - first;
    if (count <= 6) {
      const value = this.bytes.readUIntBE(this.advance(count), count);
      return negative ? -1 - value : value;
    }
    const value = BigInt(`0x${this.take(count).toString("hex")}`);
    return narrowLong(negative ? ~value : value);
  }

  vint(): number {
    return Number(this.vlong());
  }

  text(): string {
    const start = this.advance(this.vint());
    return this.bytes.toString("utf8", start, this.position);
  }
}

/** Takes one structure of unknown length from a stream, reading more whenever `parse` runs out. */
export async function takeParsed<Value>(
  input: ChunkReader,
  format: string,
  parse: (data: DataInput) => Value,
): Promise<Value> {
  for (;;) {
    const data = new DataInput(input.buffered);
    try {
      const value = parse(data);
      input.take(data.position);
      return value;
    } catch (error) {
      if (!(error instanceof OutOfBytes)) throw error;
      if (error.needed > MAX_BLOCK_BYTES) throw tooLarge(format);
      if (!(await input.fill(error.needed))) throw cutShort(format);
    }
  }
}
