/** Up to 32 bits, the most significant first. Bits past the end read as zeros. */
export function readBits(bytes: Uint8Array, position: number, count: number): number {
  const at = Math.floor(position / 8);
  const shift = position % 8;
  const word = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
  return ((word << shift) | (bytes[at + 4] >>> (8 - shift))) >>> (32 - count);
}

/** Joins runs of bits that do not end on byte boundaries. */
export class BitWriter {
  #parts: Uint8Array[] = [];
  #spare = 0;
  #spareCount = 0;

  append(bytes: Uint8Array, from = 0, to = bytes.length * 8): void {
    const whole = new Uint8Array(Math.floor((this.#spareCount + to - from) / 8));
    let filled = 0;
    for (let position = from; position < to; position += 8) {
      const count = Math.min(8, to - position);
      this.#spare = ((this.#spare << count) | readBits(bytes, position, count)) & 0xffff;
      this.#spareCount += count;
      if (this.#spareCount >= 8) {
        this.#spareCount -= 8;
        whole[filled++] = this.#spare >>> this.#spareCount;
      }
    }
    this.#parts.push(whole);
  }

  padToByte(): void {
    this.append(Uint8Array.of(0), 0, (8 - this.#spareCount) % 8);
  }

  /** The whole bytes written since the last call. */
  take(): Uint8Array {
    return Buffer.concat(this.#parts.splice(0));
  }
}
