import { HowdahError } from "../../../shared/errors.ts";
import { ByteWriter } from "../records/byte-writer.ts";
import { show } from "../records/fields.ts";
import { excerpt, located } from "../task/failure.ts";
import { BlockBuilder } from "./block-builder.ts";
import { Groups, type Life, type RecordCodecs } from "./groups.ts";
import { RunCursor } from "./run-cursor.ts";

export type Write = (key: unknown, value: unknown) => void;

/** Given where to write, gives the function to call for each key. */
export type CombineFunction = (write: Write) => (key: unknown, values: Iterable<unknown>) => void;

/** Runs a job's combiner over sorted blocks, and builds sorted blocks of what it writes. */
export class Combiner {
  recordsWritten = 0;

  readonly #codecs: RecordCodecs;
  readonly #combine: ReturnType<CombineFunction>;
  readonly #life: Life;
  readonly #block = new BlockBuilder();
  readonly #writtenKey = new ByteWriter();
  #groups!: Groups;
  #append!: (block: Buffer) => void;
  #key: unknown;

  constructor(codecs: RecordCodecs, combine: CombineFunction, life: Life) {
    this.#life = life;
    this.#codecs = codecs;
    this.#combine = combine((key, value) => this.#write(key, value));
  }

  run(blocks: Iterator<Buffer>, append: (block: Buffer) => void): void {
    const groups = new Groups(new RunCursor(blocks), this.#codecs, "wholeKey");
    this.#groups = groups;
    this.#append = append;
    while (groups.nextGroup()) {
      this.#key = groups.key();
      this.#startFragment();
      try {
        this.#combine(this.#key, groups.values(this.#life));
      } catch (error) {
        throw located(error, { key: excerpt(this.#key) });
      }
      this.#endFragment();
    }
    if (this.#block.out.length > 0) append(this.#block.take());
  }

  #write(key: unknown, value: unknown): void {
    if (key !== this.#key || typeof key === "object") this.#checkSameKey(key);
    const block = this.#block;
    const { length } = block.out;
    try {
      this.#codecs.value.write(block.out, value);
    } catch (error) {
      block.out.length = length;
      throw error;
    }
    block.countValues(1);
    this.recordsWritten += 1;
    if (block.isFragmentFull) {
      this.#endFragment();
      this.#startFragment();
    }
  }

  /** Hadoop would write another key out of order, and reduce would quietly get split groups. */
  #checkSameKey(key: unknown): void {
    const written = this.#writtenKey;
    const { bytes, length } = this.#groups.groupKey;
    written.length = 0;
    this.#codecs.key.write(written, key);
    let same = 0;
    while (same < length && written.bytes[same] === bytes[same]) same++;
    if (same === length && written.length === length) return;
    throw new HowdahError(
      "invalidJob",
      `combine wrote the key ${show(key)}, but must write the key that it was given. Change keys in map or reduce.`,
    );
  }

  #startFragment(): void {
    const { view, length } = this.#groups.groupKey;
    this.#block.startFragment(view, 0, length);
  }

  #endFragment(): void {
    this.#block.endFragment();
    if (this.#block.isFull) this.#append(this.#block.take());
  }
}
