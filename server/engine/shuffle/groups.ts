import { HowdahError } from "../../../shared/errors.ts";
import { ByteWriter } from "../records/byte-writer.ts";
import type { KeyCodec } from "../records/key-codec.ts";
import type { ValueCodec } from "../records/value-codec.ts";
import type { Fragments, RunCursor } from "./run-cursor.ts";

export interface RecordCodecs {
  readonly key: KeyCodec;
  readonly value: ValueCodec;
}

export interface Life {
  tick(): void;
}

/** Sorted fragments as combine and reduce see them: a key, then its values, decoded on demand. */
export class Groups {
  groups = 0;
  /** Counts values that were never read too, as Hadoop does. */
  records = 0;
  /** The bytes that the current group's keys share. */
  readonly groupKey: ByteWriter = new ByteWriter();

  /** Called as a group of more than `largeSize` records ends, while `groupKey` is still its own. */
  onLargeGroup: ((records: number) => void) | undefined = undefined;
  largeSize = Infinity;

  #recordsBeforeGroup = 0;
  readonly #fragments: Fragments;
  readonly #codecs: RecordCodecs;
  readonly #groupEnd: KeyCodec["groupEnd"];
  #cursor: RunCursor | undefined;
  #isInGroup = false;
  #valuesLeft = 0;

  constructor(fragments: Fragments, codecs: RecordCodecs, by: "wholeKey" | "groupParts") {
    this.#fragments = fragments;
    this.#codecs = codecs;
    this.#groupEnd = by === "groupParts" ? codecs.key.groupEnd : undefined;
    this.#cursor = fragments.next();
  }

  nextGroup(): boolean {
    while (this.#isInGroup) this.#nextFragment();
    const size = this.records - this.#recordsBeforeGroup;
    if (size > this.largeSize) this.onLargeGroup?.(size);
    this.#recordsBeforeGroup = this.records;
    const cursor = this.#cursor;
    if (!cursor) return false;
    const { input, keyStart, keyEnd } = cursor;
    input.position = keyStart;
    this.groupKey.length = 0;
    this.groupKey.copy(input.view, keyStart, this.#groupEnd?.(input, keyEnd) ?? keyEnd);
    this.groups += 1;
    this.#isInGroup = true;
    this.#enter(cursor);
    return true;
  }

  /** The whole key of the next value; at the start of a group, the group's first key. */
  key(): unknown {
    const { input, keyStart, keyEnd } = this.#cursor!;
    const { position } = input;
    input.position = keyStart;
    const key = this.#codecs.key.read(input, keyEnd);
    input.position = position;
    return key;
  }

  hasValue(): boolean {
    if (this.#valuesLeft === 0 && this.#isInGroup) this.#nextFragment();
    return this.#isInGroup;
  }

  /** Only after `hasValue`. */
  value(): unknown {
    this.#valuesLeft -= 1;
    return this.#codecs.value.read(this.#cursor!.input);
  }

  /** Each value that is read counts as a sign of life. */
  values(life: Life): Iterable<unknown> {
    return new GroupValues(this, life);
  }

  #nextFragment(): void {
    const cursor = this.#fragments.next();
    this.#cursor = cursor;
    if (cursor && this.#continuesGroup(cursor)) this.#enter(cursor);
    else this.#isInGroup = false;
  }

  #enter(cursor: RunCursor): void {
    cursor.input.position = cursor.valuesStart;
    this.#valuesLeft = cursor.count;
    this.records += cursor.count;
  }

  #continuesGroup({ input, keyStart, keyEnd }: RunCursor): boolean {
    const { bytes, length } = this.groupKey;
    const keyLength = keyEnd - keyStart;
    if (this.#groupEnd ? keyLength < length : keyLength !== length) return false;
    // Neighbours in a sorted run differ late.
    const key = input.bytes;
    for (let at = length - 1; at >= 0; at--) if (key[keyStart + at] !== bytes[at]) return false;
    return true;
  }
}

class GroupValues implements IterableIterator<unknown> {
  readonly #groups: Groups;
  readonly #group: number;
  readonly #life: Life;
  #isTaken = false;

  constructor(groups: Groups, life: Life) {
    this.#life = life;
    this.#groups = groups;
    this.#group = groups.groups;
  }

  [Symbol.iterator](): this {
    if (this.#isTaken) throw readOnce();
    this.#isTaken = true;
    return this;
  }

  next(): IteratorResult<unknown> {
    const groups = this.#groups;
    if (groups.groups !== this.#group) throw readOnce();
    this.#life.tick();
    const done = !groups.hasValue();
    return { done, value: done ? undefined : groups.value() } as IteratorResult<unknown>;
  }

  /** Without this, `values.length` would be undefined, and a mean would quietly be NaN. */
  get length(): never {
    throw new HowdahError(
      "invalidJob",
      "A key's values have no length. Count them as you loop, or make an array with [...values].",
    );
  }
}

function readOnce(): HowdahError {
  return new HowdahError(
    "invalidJob",
    "A key's values can be read only once, and only during that key's call. To keep them, make an array with [...values].",
  );
}
