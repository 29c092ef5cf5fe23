import { ByteWriter } from "../records/byte-writer.ts";

// Sorted records travel in blocks. A block is whole fragments, so reading needs no bounds checks:
//
//   | key length (varint) | key | value count (2 bytes) | values' length (4 bytes) | values |
//
// A key with many values goes on in further fragments, so memory does not grow with a group.
export const FRAGMENT_COUNTS_BYTES = 6;
const BLOCK_BYTES = 60 * 1024;
/** Well inside the count's two bytes, since values may be added a batch at a time. */
const MAX_VALUES = 60_000;

export class BlockBuilder {
  /** Values are written straight here, each followed by a call to `countValues`. */
  readonly out: ByteWriter = new ByteWriter(64 * 1024);
  #fragmentStart = 0;
  #valuesStart = 0;
  #count = 0;

  get isFull(): boolean {
    return this.out.length >= BLOCK_BYTES;
  }

  /** A key longer than a block still gets a block's worth of values. */
  get isFragmentFull(): boolean {
    return this.#count >= MAX_VALUES || this.out.length - this.#valuesStart >= BLOCK_BYTES;
  }

  startFragment(keys: DataView, keyStart: number, keyEnd: number): void {
    const { out } = this;
    this.#fragmentStart = out.length;
    out.varint(keyEnd - keyStart);
    out.copy(keys, keyStart, keyEnd);
    out.reserve(FRAGMENT_COUNTS_BYTES);
    out.length += FRAGMENT_COUNTS_BYTES;
    this.#valuesStart = out.length;
    this.#count = 0;
  }

  countValues(count: number): void {
    this.#count += count;
  }

  /** A fragment with no values is dropped. */
  endFragment(): void {
    const { out } = this;
    if (this.#count === 0) {
      out.length = this.#fragmentStart;
      return;
    }
    out.view.setUint16(this.#valuesStart - 6, this.#count, true);
    out.view.setInt32(this.#valuesStart - 4, out.length - this.#valuesStart, true);
  }

  /** The block is valid until the next fragment starts. */
  take(): Buffer {
    const block = this.out.written;
    this.out.length = 0;
    return block;
  }
}
