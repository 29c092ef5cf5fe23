import avro, { type Type } from "avsc";
import avroUtils from "avsc/lib/utils.js";
import { messageOf } from "../../../shared/errors.ts";
import { corrupt, cutShort, DamagedData } from "../damaged-data.ts";

const EXACT_LONG = avro.types.LongType.__with({
  fromBuffer: (bytes: Buffer) => {
    const near = bytes.readInt32LE(4) * 2 ** 32 + bytes.readUInt32LE(0);
    return Number.isSafeInteger(near) ? near : bytes.readBigInt64LE();
  },
  isValid: () => true,
  // Only reading is needed.
  toBuffer: unsupported,
  fromJSON: unsupported,
  toJSON: unsupported,
  compare: unsupported,
});

function typeHook(schema: unknown): Type | undefined {
  const isLong = schema === "long" || (schema as { type?: unknown }).type === "long";
  return isLong ? EXACT_LONG : undefined;
}

/** Values of the type have their unions wrapped, as in Avro's JSON encoding: `{ string: "a" }`. */
export function parseSchema(json: string): Type {
  try {
    // Defaults play no part in reading, and Java accepts some that are invalid.
    const schema = JSON.parse(json, (key, value) => (key === "default" ? undefined : value));
    return avro.Type.forSchema(schema, { wrapUnions: true, typeHook });
  } catch (error) {
    throw new DamagedData(`its Avro schema is not valid (${messageOf(error).slice(0, 200)})`);
  }
}

/** The library checks bounds only after a datum, so a damaged array length would loop for hours. */
class CheckedTap extends avroUtils.Tap {
  declare private checked: number | undefined;

  get pos(): number {
    return this.checked!;
  }

  set pos(position: number) {
    if (position > this.buf.length) throw cutShort("Avro");
    if (!(position >= (this.checked ?? 0))) throw corrupt("Avro", "a negative length");
    this.checked = position;
  }
}

/** Reads binary datums that follow one another. */
export class DatumReader {
  readonly #type: Type & { _read(tap: object): unknown };
  readonly #tap: CheckedTap;

  constructor(type: Type, bytes: Buffer) {
    this.#type = type as never;
    this.#tap = new CheckedTap(bytes);
  }

  get done(): boolean {
    return this.#tap.pos === this.#tap.buf.length;
  }

  next(): unknown {
    try {
      return this.#type._read(this.#tap);
    } catch (error) {
      throw error instanceof DamagedData ? error : corrupt("Avro", messageOf(error));
    }
  }
}

function unsupported(): never {
  throw new Error("Avro is only read here.");
}
