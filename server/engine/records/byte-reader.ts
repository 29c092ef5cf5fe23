const EMPTY = Buffer.alloc(0);

/** A position in one block of records. */
export class ByteReader {
  bytes: Buffer = EMPTY;
  view: DataView = new DataView(EMPTY.buffer);
  position = 0;
  #characters: string | undefined = undefined;

  reset(bytes: Buffer): this {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.position = 0;
    this.#characters = undefined;
    return this;
  }

  int32(): number {
    const value = this.view.getInt32(this.position);
    this.position += 4;
    return value;
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.position++];
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  /** Cuts from one string for the whole block: several times quicker than decoding each piece. */
  latin1(start: number, end: number): string {
    this.#characters ??= this.bytes.toString("latin1");
    return this.#characters.substring(start, end);
  }

  utf8(start: number, end: number): string {
    return this.bytes.toString("utf8", start, end);
  }

  /** For UTF-8 that may well be ASCII. */
  text(start: number, end: number): string {
    const { bytes } = this;
    for (let at = start; at < end; at++) if (bytes[at] > 0x7f) return this.utf8(start, end);
    return this.latin1(start, end);
  }
}
