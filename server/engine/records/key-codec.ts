import type { Order } from "../../../shared/job-api/types.ts";
import type { ByteReader } from "./byte-reader.ts";
import type { ByteWriter } from "./byte-writer.ts";
import { isTuple, misfit, partRole, type Field, type Fields } from "./fields.ts";
import { keyPart, type KeyPart } from "./key-parts.ts";

export interface KeyShape {
  readonly key: Fields;
  readonly order?: Order | readonly Order[];
  readonly groupBy?: number;
  /** Leading parts that only set the order, and that Hadoop would not have written. */
  readonly sortOnlyParts?: number;
}

/** Keys as bytes whose order is the job's order, so that sorting and merging never decode them. */
export interface KeyCodec extends KeyPart {
  /** Present where a reduce group is only some leading parts: finds where those end. */
  groupEnd?: (input: ByteReader, end: number) => number;
  /** Present for a tuple: reads only the parts that make a group. */
  readGroup?(input: ByteReader, end: number): unknown[];
}

export function keyCodec({ key, order = "asc", groupBy, sortOnlyParts = 0 }: KeyShape): KeyCodec {
  const isDescending = (index: number): boolean =>
    (typeof order === "string" ? order : order[index]) === "desc";
  if (typeof key === "string") {
    return keyPart(key, { role: "key", isDescending: isDescending(0), isLast: true });
  }
  const parts = key.map((type, index) =>
    keyPart(type, {
      role: partRole("key", index),
      isDescending: isDescending(index),
      isLast: index === key.length - 1,
    }),
  );
  return new TupleKey(key, parts, groupBy ?? parts.length, sortOnlyParts);
}

class TupleKey implements KeyCodec {
  readonly groupEnd: KeyCodec["groupEnd"];
  readonly #type: readonly Field[];
  readonly #parts: readonly KeyPart[];
  readonly #groupParts: readonly KeyPart[];
  readonly #sortOnlyParts: number;

  constructor(
    type: readonly Field[],
    parts: readonly KeyPart[],
    groupBy: number,
    sortOnlyParts: number,
  ) {
    this.#sortOnlyParts = sortOnlyParts;
    this.#type = type;
    this.#parts = parts;
    this.#groupParts = parts.slice(0, groupBy);
    if (groupBy < parts.length) {
      this.groupEnd = (input, end): number => {
        this.hash(input, end);
        return input.position;
      };
    }
  }

  write(out: ByteWriter, key: unknown): number {
    const parts = this.#parts;
    if (!isTuple(key, parts.length)) throw misfit("key", this.#type, key);
    let size = 0;
    for (let index = 0; index < parts.length; index++) {
      const partSize = parts[index].write(out, key[index]);
      if (index >= this.#sortOnlyParts) size += partSize;
    }
    return size;
  }

  read(input: ByteReader, end: number): unknown[] {
    return this.#parts.map((part) => part.read(input, end));
  }

  readGroup(input: ByteReader, end: number): unknown[] {
    return this.#groupParts.map((part) => part.read(input, end));
  }

  /** Only the group's parts count, so that a group is never split between reducers. */
  hash(input: ByteReader, end: number): number {
    let hash = 0;
    for (const part of this.#groupParts) hash = (Math.imul(hash, 31) + part.hash(input, end)) | 0;
    return hash;
  }
}
