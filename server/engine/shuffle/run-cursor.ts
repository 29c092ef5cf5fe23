import { ByteReader } from "../records/byte-reader.ts";
import { FRAGMENT_COUNTS_BYTES } from "./block-builder.ts";

/** Sorted fragments, one at a time. */
export interface Fragments {
  /** The cursor that now stands on the next fragment, or nothing at the end. */
  next(): RunCursor | undefined;
}

/** Walks the fragments of sorted blocks. */
export class RunCursor implements Fragments {
  readonly input: ByteReader = new ByteReader();
  keyStart = 0;
  keyEnd = 0;
  count = 0;
  valuesEnd = 0;
  readonly #blocks: Iterator<Buffer>;

  constructor(blocks: Iterator<Buffer>) {
    this.#blocks = blocks;
  }

  get valuesStart(): number {
    return this.keyEnd + FRAGMENT_COUNTS_BYTES;
  }

  next(): this | undefined {
    const { input } = this;
    input.position = this.valuesEnd;
    if (input.position === input.bytes.length) {
      const block = this.#blocks.next();
      if (block.done) return undefined;
      input.reset(block.value);
    }
    const keyLength = input.varint();
    this.keyStart = input.position;
    this.keyEnd = this.keyStart + keyLength;
    this.count = input.view.getUint16(this.keyEnd, true);
    this.valuesEnd = this.valuesStart + input.view.getInt32(this.keyEnd + 2, true);
    return this;
  }
}
