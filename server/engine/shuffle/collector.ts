import { HowdahError } from "../../../shared/errors.ts";
import { show } from "../records/fields.ts";
import type { Attempt } from "../task/attempt.ts";
import type { Combiner } from "./combiner.ts";
import type { RunFiles } from "./run-files.ts";
import { BY_HASH, type SortBuffer } from "./sort-buffer.ts";

export type Partitioner = (key: unknown, value: unknown, reducers: number) => number;

export interface CollectorParts {
  readonly buffer: SortBuffer;
  readonly files: RunFiles;
  readonly partitioner?: Partitioner;
  readonly combiner?: Combiner;
}

/** Takes what a map writes, and spills it as a sorted run each time the buffer fills. */
export class Collector {
  readonly runs: string[] = [];
  /** Records that have left the buffer, and those that came to stand for them on disk. */
  recordsSorted = 0;
  recordsSpilled = 0;
  bytesSpilled = 0;

  readonly #attempt: Attempt;
  readonly #parts: CollectorParts;
  readonly #buffer: SortBuffer;
  readonly #reducers: number;
  readonly #partitioner: Partitioner | undefined;
  readonly #defaultPartition: number;
  #bytesSorted = 0;

  constructor(attempt: Attempt, parts: CollectorParts) {
    this.#attempt = attempt;
    this.#parts = parts;
    this.#buffer = parts.buffer;
    this.#reducers = attempt.conf.number("mapreduce.job.reduces");
    this.#partitioner = this.#reducers > 1 ? parts.partitioner : undefined;
    this.#defaultPartition = this.#reducers > 1 ? BY_HASH : 0;
  }

  get records(): number {
    return this.recordsSorted + this.#buffer.records;
  }

  get hadoopBytes(): number {
    return this.#bytesSorted + this.#buffer.hadoopBytes;
  }

  write(key: unknown, value: unknown): void {
    const partition = this.#partitioner
      ? this.#checked(this.#partitioner(key, value, this.#reducers), key)
      : this.#defaultPartition;
    if (this.#buffer.add(key, value, partition)) this.spill();
  }

  spill(): void {
    const { buffer, files, combiner } = this.#parts;
    if (buffer.records === 0) return;
    this.#attempt.vital(() => {
      const combinedBefore = combiner?.recordsWritten ?? 0;
      const writtenBefore = files.bytesWritten;
      const sorted = buffer.sort(this.#reducers);
      const run = files.write(this.#reducers, (partition, append) => {
        if (combiner) combiner.run(buffer.blocks(partition), append);
        else for (const block of buffer.blocks(partition)) append(block);
      });
      this.runs.push(run);
      this.recordsSpilled += combiner ? combiner.recordsWritten - combinedBefore : sorted;
      this.bytesSpilled += files.bytesWritten - writtenBefore;
      this.recordsSorted += buffer.records;
      this.#bytesSorted += buffer.hadoopBytes;
      buffer.clear();
    });
  }

  #checked(partition: number, key: unknown): number {
    if (Number.isInteger(partition) && partition >= 0 && partition < this.#reducers)
      return partition;
    throw new HowdahError(
      "invalidJob",
      `Illegal partition for ${typeof key === "string" ? key : show(key)} (${show(partition)}). With ${this.#reducers} reducers, partition must give a whole number from 0 to ${this.#reducers - 1}.`,
    );
  }
}
