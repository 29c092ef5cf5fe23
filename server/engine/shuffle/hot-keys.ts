import type { HotKey } from "../../../shared/job-events.ts";
import { ByteReader } from "../records/byte-reader.ts";
import { display, type Display } from "../records/display.ts";
import type { KeyCodec, KeyShape } from "../records/key-codec.ts";
import type { Groups } from "./groups.ts";

const KEPT = 3;
/** No group this small can hold a reducer up. */
const LEAST_RECORDS = 100;

/** Remembers a reducer's largest groups. Other groups cost one comparison each. */
export class HotKeys {
  largest: readonly HotKey[] = [];
  readonly #groups: Groups;
  readonly #codec: KeyCodec;
  readonly #display: Display;

  constructor(groups: Groups, { key, groupBy }: KeyShape, codec: KeyCodec) {
    this.#groups = groups;
    this.#codec = codec;
    this.#display = display(typeof key === "string" ? key : key.slice(0, groupBy), "key");
    groups.largeSize = LEAST_RECORDS;
    groups.onLargeGroup = (records): void => this.#add(records);
  }

  #add(records: number): void {
    const bytes = this.#groups.groupKey.written;
    const input = new ByteReader().reset(bytes);
    const key = this.#display(
      this.#codec.readGroup?.(input, bytes.length) ?? this.#codec.read(input, bytes.length),
    );
    this.largest = [...this.largest, { key, records }]
      .sort((a, b) => b.records - a.records)
      .slice(0, KEPT);
    if (this.largest.length === KEPT) this.#groups.largeSize = this.largest[KEPT - 1].records;
  }
}
